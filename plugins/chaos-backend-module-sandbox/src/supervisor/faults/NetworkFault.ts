import { AllCallsFault } from '@faultline/proxy';
import { FaultOrder, FaultState } from '../../protocol/api';
import { isOutbound } from '../../protocol/whyNotInSandbox';
import { ReplicaSet } from '../processes/ReplicaSet';
import { Call } from '../proxies/Network';
import { LiveFault } from './LiveFault';

/** A fault that the proxies apply to calls. */
export class NetworkFault implements LiveFault {
  private readonly action: AllCallsFault;

  constructor(
    private readonly order: FaultOrder,
    private readonly target: ReplicaSet,
    private readonly ended: AbortSignal,
  ) {
    this.action = new AllCallsFault(order.fault);
    ended.addEventListener('abort', () => this.action.end());
  }

  state(): Omit<FaultState, 'id'> {
    const { fault, replicas, dependency } = this.order;
    const { hits } = this.action;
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

  /** Gives whether the call may go on. */
  async meet(call: Call): Promise<boolean> {
    return !this.covers(call) || this.action.meet(call.exchange);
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
}
