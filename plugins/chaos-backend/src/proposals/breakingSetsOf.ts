import { BreakingSet } from '@faultline/core';
import { Drill } from '../drills/state/Drill';

/** What a finished sweep found to break each route, with the request that it sent for that route. */
export function breakingSetsOf({ spec, sweep }: Drill): BreakingSet[] {
  const { requests } = spec.experiment.workload;
  return (sweep?.routes ?? []).flatMap(({ name, breakingSets }) => {
    const request =
      requests[spec.sweep!.routes.findIndex(route => route.name === name)];
    return breakingSets.map(calls => ({
      route: name,
      calls,
      requests: request.journey
        ? requests.filter(({ journey }) => journey === request.journey)
        : [request],
    }));
  });
}
