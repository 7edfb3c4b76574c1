import { MarkedCalls } from '@faultline/proxy';
import { FaultState, SweepOrder } from '../../protocol/api';
import { ReplicaSet } from '../processes/ReplicaSet';
import { Call } from '../proxies/Network';
import { LiveFault } from './LiveFault';

/** One service's part in a sweep. */
export class SweepFault implements LiveFault {
  readonly marked = new MarkedCalls();

  constructor(
    private readonly order: SweepOrder,
    private readonly caller: ReplicaSet,
    private readonly ended: AbortSignal,
  ) {
    ended.addEventListener('abort', () => this.marked.end());
  }

  state(): Omit<FaultState, 'id'> {
    const { aborted } = this.ended;
    return {
      status: aborted ? 'absent' : 'active',
      affectedReplicas: aborted
        ? []
        : this.caller.replicas.map(({ name }) => name),
      hits: this.marked.hits,
      evidence: `The sandbox's proxies ${
        aborted ? 'no longer look' : 'look'
      } for marks on the calls from ${this.order.service}.`,
    };
  }

  /** The sweep's name for the call's dependency, if the call is one of those swept. */
  dependencyOf({ caller, service }: Call): string | undefined {
    const { dependencies } = this.order;
    return Object.hasOwn(dependencies, service) &&
      this.caller.replicas.some(({ name }) => name === caller)
      ? dependencies[service]
      : undefined;
  }
}
