import { World } from './World';

const BOUNDS_SECONDS = [0.01, 0.025, 0.1, 0.25, 0.5, 1, 2.5];
const USUAL_SECONDS = 0.02;

interface Dialect {
  name: string;
  labels(route: string, failed: boolean): string;
  client?: string;
}

export const DIALECTS = {
  opentelemetry: {
    name: 'http_server_request_duration_seconds',
    labels: (route, failed) =>
      `http_route="${route}",http_response_status_code="${failed ? 503 : 200}"`,
    client: 'http_client_request_duration_seconds',
  },
  flask: {
    name: 'flask_http_request_duration_seconds',
    labels: (route, failed) =>
      `method="GET",path="${route}",status="${failed ? 500 : 200}"`,
  },
  'home-made': {
    name: 'shop_visit_seconds',
    labels: (route, failed) =>
      `page="${route}",result="${failed ? 'error' : 'ok'}"`,
  },
  'own-words': {
    name: 'shop_request_seconds',
    labels: (route, failed) =>
      `page="${route}",result="${failed ? 'red' : 'green'}"`,
  },
  'no-status': {
    name: 'http_request_duration_seconds',
    labels: route => `handler="${route}"`,
  },
} satisfies Record<string, Dialect>;

interface Counted {
  requests: number;
  seconds: number;
  within: number[];
}

/** The world's services as their replicas' metrics pages show them, for a real source to read. */
export class MetricsPages {
  private readonly replicas = new Map<
    string,
    { at: number; series: Map<string, Counted>; page: string }
  >();

  constructor(
    private readonly world: World,
    private readonly dialect: Dialect,
  ) {}

  pageOf(service: string, replica: string): string {
    const { world } = this;
    const now = world.clock.now();
    const state = this.replicas.get(replica) ?? {
      at: now - 60_000,
      series: new Map(),
      page: '',
    };
    this.replicas.set(replica, state);
    // Each of the two replicas has half of the traffic.
    const count = (
      name: string,
      labels: string,
      rate: number,
      seconds: number,
    ): void => {
      const requests = (rate * (now - state.at)) / 2000;
      if (requests === 0) return;
      const key = `${name} ${labels}`;
      const counted = state.series.get(key) ?? {
        requests: 0,
        seconds: 0,
        within: BOUNDS_SECONDS.map(() => 0),
      };
      state.series.set(key, counted);
      counted.requests += requests;
      counted.seconds += requests * seconds;
      BOUNDS_SECONDS.forEach(
        (bound, index) =>
          (counted.within[index] += seconds <= bound ? requests : 0),
      );
    };
    const { name, labels, client } = this.dialect;
    const shareOn = (callee?: string): number =>
      now > state.at ? world.faultedShare(state.at, now, callee) : 0;
    const share = shareOn();
    const callees = world.harmNeeds ? ['payment', 'stock'] : ['payment'];
    const isCaller = service === 'web' || service === 'checkout';
    const serve = (
      route: string,
      rate: number,
      failing: number,
      slowerMs = 0,
    ): void => {
      count(name, labels(route, true), rate * failing, USUAL_SECONDS);
      count(
        name,
        labels(route, false),
        rate * (1 - failing) * share,
        USUAL_SECONDS + slowerMs / 1000,
      );
      count(
        name,
        labels(route, false),
        rate * (1 - failing) * (1 - share),
        USUAL_SECONDS,
      );
    };
    const pathRate = world.pathRate ?? world.usersRate;
    serve('/healthz', 2, 0);
    if (!world.uncounted.includes(service))
      serve(
        '/pay',
        callees.includes(service)
          ? pathRate * (1 - shareOn(service))
          : world.usersRate,
        world.errorRates[service] ??
          Number(isCaller) * share * world.harm.errorRate,
        Number(isCaller) * world.harm.latencyMs,
      );
    const { rate, errorRate, latencyMs = 0, hangs, hasSlugs } = world.purchases;
    if (service === 'web')
      serve(
        hasSlugs ? `/purchase/${replica}-${now}` : '/purchase',
        hangs ? rate * (1 - share) : rate,
        share * errorRate,
        latencyMs,
      );
    const called: Record<string, string[]> = {
      checkout: callees,
      web: world.harmNeeds ? ['checkout'] : [],
    };
    if (client)
      for (const callee of called[service] ?? []) {
        count(
          client,
          `server_address="${callee}",error_type="timeout"`,
          pathRate * shareOn(callee),
          USUAL_SECONDS,
        );
        count(
          client,
          `server_address="${callee}",http_response_status_code="200"`,
          pathRate * (1 - shareOn(callee)),
          USUAL_SECONDS,
        );
      }
    state.at = now;
    if (world.signals !== 'stale') state.page = this.write(state.series);
    return world.signals === 'empty' ? '' : state.page;
  }

  private write(series: Map<string, Counted>): string {
    const lie = { nan: 'NaN', infinite: '+Inf' }[this.world.signals as string];
    const whole = (requests: number): string =>
      lie ?? `${Math.round(requests)}`;
    return [...series]
      .flatMap(([key, { requests, seconds, within }]) => {
        const [name, labels] = key.split(' ');
        return [
          ...BOUNDS_SECONDS.map(
            (bound, index) =>
              `${name}_bucket{${labels},le="${bound}"} ${whole(within[index])}`,
          ),
          `${name}_bucket{${labels},le="+Inf"} ${whole(requests)}`,
          `${name}_sum{${labels}} ${seconds}`,
          `${name}_count{${labels}} ${whole(requests)}`,
        ];
      })
      .join('\n');
  }
}
