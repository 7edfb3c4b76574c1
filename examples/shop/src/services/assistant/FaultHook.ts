import { EventEmitter, once } from 'node:events';
import { log } from '../../runtime/log';
import { Refusal, RouteRequest, Routes } from '../../runtime/Route';

const SUPPORTED = ['deadlock', 'stale-context', 'corrupt-messages'] as const;
const MAX_TTL_SECONDS = 7200;

type FaultName = (typeof SUPPORTED)[number];

interface ActiveFault {
  id: string;
  name: FaultName;
  expiresAt: string;
  hits: number;
}

/** The endpoint through which Faultline's hook runner asks the agent to misbehave for a while. */
export class FaultHook {
  private readonly faults = new Map<
    string,
    { fault: ActiveFault; expiry: NodeJS.Timeout }
  >();
  private readonly endings = new EventEmitter().setMaxListeners(0);

  constructor(private readonly token?: string) {}

  readonly routes: Routes = {
    'GET /chaos/faults': request => {
      this.authorize(request);
      return { supported: SUPPORTED, active: this.active() };
    },
    'PUT /chaos/faults/{id}': request => {
      this.authorize(request);
      return this.start(request);
    },
    'DELETE /chaos/faults/{id}': request => {
      this.authorize(request);
      this.end(request.id);
    },
  };

  /** Whether this fault is on. If so, the caller is counted as having met it. */
  meets(name: FaultName): boolean {
    const faults = this.active().filter(fault => fault.name === name);
    for (const fault of faults) fault.hits++;
    return faults.length > 0;
  }

  async untilOver(name: FaultName): Promise<void> {
    while (this.active().some(fault => fault.name === name))
      await once(this.endings, 'end');
  }

  private active(): ActiveFault[] {
    return [...this.faults.values()].map(({ fault }) => fault);
  }

  private authorize({ headers }: RouteRequest): void {
    if (this.token && headers.authorization !== `Bearer ${this.token}`)
      throw new Refusal(401, 'The bearer token is missing or wrong');
  }

  private start({ id, body: { name, ttlSeconds } }: RouteRequest): ActiveFault {
    if (!SUPPORTED.includes(name))
      throw new Refusal(400, `name must be one of ${SUPPORTED.join(', ')}`);
    if (!(ttlSeconds > 0 && ttlSeconds <= MAX_TTL_SECONDS))
      throw new Refusal(400, `ttlSeconds must be 1 to ${MAX_TTL_SECONDS}`);
    this.end(id);
    const expiresAt = new Date(Date.now() + ttlSeconds * 1000).toISOString();
    const fault = { id, name, expiresAt, hits: 0 };
    const expiry = setTimeout(() => this.end(id), ttlSeconds * 1000);
    this.faults.set(id, { fault, expiry });
    log('warn', 'A fault began', fault);
    return fault;
  }

  private end(id: string): void {
    clearTimeout(this.faults.get(id)?.expiry);
    if (this.faults.delete(id)) this.endings.emit('end');
  }
}
