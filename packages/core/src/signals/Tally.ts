import { Count, RouteCount } from '@faultline/plugin-chaos-common';
import { Histograms } from './Histograms';

/** Counts added up, by route. */
export class Tally {
  readonly routes = new Map<string, RouteCount>();
  latencies = new Histograms();

  static of(counts: Count[]): Tally {
    const tally = new Tally();
    for (const count of counts) tally.add(count);
    return tally;
  }

  get requests(): number {
    return this.sum('requests');
  }

  get failures(): number {
    return this.sum('failures');
  }

  get unknown(): number {
    return this.sum('unknown');
  }

  add(
    { routes, latency }: Pick<Count, 'routes' | 'latency'>,
    weight = 1,
  ): void {
    if (weight === 0) return;
    let requests = 0;
    for (const counted of routes) {
      const { route } = counted;
      const sum = this.routes.get(route) ?? {
        route,
        requests: 0,
        failures: 0,
        unknown: 0,
      };
      this.routes.set(route, sum);
      sum.requests += counted.requests * weight;
      sum.failures += counted.failures * weight;
      sum.unknown += counted.unknown * weight;
      requests += counted.requests;
    }
    if (requests > 0) this.latencies.add(requests, latency, weight);
  }

  private sum(field: 'requests' | 'failures' | 'unknown'): number {
    let total = 0;
    for (const route of this.routes.values()) total += route[field];
    return total;
  }
}
