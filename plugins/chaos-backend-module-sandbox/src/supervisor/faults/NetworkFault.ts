import { EventEmitter } from 'node:events';
import { FaultOrder, FaultState } from '../../protocol/api';
import { isOutbound } from '../../protocol/whyNotInSandbox';
import { ReplicaSet } from '../processes/ReplicaSet';
import { Call, Interception } from '../proxies/Network';
import { LiveFault } from './LiveFault';

const INJECTED_BODY = '{"error":"Injected by a Faultline drill"}';

/** A fault that the proxies apply to calls. */
export class NetworkFault implements LiveFault {
  private hits = 0;
  private readonly held = new Set<() => void>();

  constructor(
    private readonly order: FaultOrder,
    private readonly target: ReplicaSet,
    private readonly ended: AbortSignal,
  ) {
    ended.addEventListener('abort', () => this.held.forEach(go => go()));
  }

  state(): Omit<FaultState, 'id'> {
    const { fault, replicas, dependency } = this.order;
    const { hits } = this;
    const affectedReplicas = this.target.replicas
      .map(({ name }) => name)
      .filter(name => replicas.includes(name) && !this.ended.aborted);
    const names = replicas.join(', ');
    const calls = isOutbound(this.order)
      ? `calls from ${names}${dependency ? ` to ${dependency}` : ''}`
      : `calls into ${names}`;
    const active = affectedReplicas.length > 0;
    return {
      status: active ? 'active' : 'absent',
      affectedReplicas,
      hits,
      evidence: active
        ? `The sandbox's proxies apply ${fault.type} to ${calls}, and have applied it to ${hits} calls, retries included.`
        : `The sandbox's proxies no longer apply ${fault.type} to ${calls}; ${hits} met it.`,
    };
  }

  async intercept(call: Call): Promise<Interception | undefined> {
    const { fault } = this.order;
    if (!this.covers(call)) return undefined;
    if (fault.type === 'http-error' && Math.random() * 100 >= fault.percent)
      return undefined;
    this.hits++;
    switch (fault.type) {
      case 'latency': {
        const jitter = (Math.random() * 2 - 1) * fault.jitterMs;
        return this.hold(
          call.connection,
          Math.max(0, fault.latencyMs + jitter),
        );
      }
      case 'connection-timeout':
        return this.hold(call.connection);
      case 'http-error':
        return {
          action: 'reply',
          status: fault.status,
          headers: {
            'content-type': 'application/json',
            ...(fault.retryAfterSeconds !== undefined && {
              'retry-after': String(fault.retryAfterSeconds),
            }),
          },
          body: fault.body ?? INJECTED_BODY,
        };
      default:
        return { action: 'reset' };
    }
  }

  private covers({ caller, service, receiver }: Call): boolean {
    const { replicas, dependency = service } = this.order;
    const end = isOutbound(this.order) ? caller : receiver;
    return (
      !this.ended.aborted &&
      service === dependency &&
      replicas.some(name => name === end)
    );
  }

  /** Until the time is up, the fault ends or the caller leaves. */
  private hold(connection: EventEmitter, ms?: number): Promise<undefined> {
    return new Promise(resolve => {
      let timer: NodeJS.Timeout | undefined;
      const release = () => {
        clearTimeout(timer);
        this.held.delete(release);
        connection.off('close', release);
        resolve(undefined);
      };
      if (ms !== undefined) timer = setTimeout(release, ms);
      this.held.add(release);
      connection.once('close', release);
    });
  }
}
