import { Finished } from '../generator/TickCounter';
import { RELAY_STATUS } from './Relay';
import { THREW, TURN_NAME } from './wrapScript';

const MAX_ROUTES = 50;
/** A check follows its request at once, but may be in k6's next batch of output. */
const WAIT_FOR_CHECKS_MS = 500;
const BLOCKED_CODES = ['1110', '1111'];
const USED = /"metric":"(http_req_duration|checks|iterations)"/;
/** An id or a token. */
const VARYING = /\/(\d+|(?=[^/]*\d)[^/]{12,})(?=\/|$)/g;

export const BLOCKED = 'a request to another address';

interface Point {
  type: string;
  metric: string;
  data: {
    time: string;
    value: number;
    tags?: Record<string, string>;
    metadata?: { vu?: string };
  };
}

interface UserState {
  /** Of its current iteration. */
  requests: number;
  last?: Finished & { endedAt: number };
  /** When the last request was read, until it is counted. */
  heldAt?: number;
}

function causeOf({
  status,
  error_code: code,
  expected_response: expected,
}: Record<string, string>): string | undefined {
  if (BLOCKED_CODES.includes(code)) return BLOCKED;
  if (status === '0') return code === '1050' ? 'timeout' : `k6 error ${code}`;
  const relayed = Object.keys(RELAY_STATUS).find(
    cause => RELAY_STATUS[cause] === Number(status),
  );
  const isFine = expected ? expected === 'true' : Number(status) < 400;
  return relayed ?? (isFine ? undefined : `HTTP ${status}`);
}

/** Turns k6's JSON output into finished requests. A failed check fails the request before it. */
export class K6Output {
  iterations = 0;
  /** Of the setup and the first iteration. */
  readonly firstFailures = new Set<string | undefined>();
  private iterationRequests = 0;
  private readonly users = new Map<string, UserState>();
  private readonly routes = new Set<string>();

  /** `hide` takes the secrets out of a text. */
  constructor(
    private readonly onFinished: (request: Finished) => void,
    private readonly hide: (text: string) => string,
  ) {}

  get requestsPerIteration(): number {
    return this.iterationRequests / this.iterations;
  }

  read(line: string): void {
    if (!USED.test(line) || line.includes(TURN_NAME)) return;
    let point: Point;
    try {
      point = JSON.parse(line);
    } catch {
      // The last line of a k6 that was killed.
      return;
    }
    const { type, metric, data } = point;
    const id = data.metadata?.vu;
    if (type !== 'Point' || !id) return;
    const { tags = {}, value } = data;
    if (this.iterations === 0 && metric === 'http_req_duration')
      this.firstFailures.add(causeOf(tags));
    // User 0 runs setup and teardown.
    if (id === '0') return;
    const user = this.users.get(id) ?? { requests: 0 };
    this.users.set(id, user);
    const endedAt = Date.parse(data.time);
    if (metric === 'checks') {
      if (value === 0) this.failLast(user, tags.check, endedAt);
      return;
    }
    this.count(user);
    if (metric === 'iterations') {
      this.iterations++;
      this.iterationRequests += user.requests;
      this.users.delete(id);
      return;
    }
    user.requests++;
    user.heldAt = performance.now();
    user.last = {
      route: this.routeOf(tags),
      failure: causeOf(tags),
      latencyMs: value,
      endedAt,
    };
  }

  /** Counts the requests whose checks have had their time. */
  settle(now: number): void {
    for (const user of this.users.values())
      if (now - (user.heldAt ?? now) > WAIT_FOR_CHECKS_MS) this.count(user);
  }

  private count(user: UserState): void {
    if (user.heldAt === undefined) return;
    user.heldAt = undefined;
    const { endedAt, ...request } = user.last!;
    this.onFinished({
      ...request,
      endedAgoMs: Math.max(0, Date.now() - endedAt),
    });
  }

  private failLast(user: UserState, check: string, endedAt: number): void {
    if (user.last?.failure) return;
    if (this.iterations === 0 && check === THREW) this.firstFailures.add(THREW);
    const failure =
      check === THREW ? THREW : `the check "${this.hide(check).slice(0, 80)}"`;
    // Where its request is already counted, the failure is counted beside it.
    user.last =
      user.heldAt === undefined
        ? { route: user.last?.route ?? 'the script', failure, endedAt }
        : { ...user.last!, failure };
    user.heldAt ??= performance.now();
  }

  /** The script's own name for a request, or else its path. */
  private routeOf({ method, name }: Record<string, string>): string {
    const path = name.replace(/^\w+:\/\/[^/?]*/, '').split('?')[0] || '/';
    const route = `${method} ${this.hide(path)
      .replace(VARYING, '/{id}')
      .slice(0, 200)}`;
    if (this.routes.size < MAX_ROUTES) this.routes.add(route);
    return this.routes.has(route) ? route : 'other routes';
  }
}
