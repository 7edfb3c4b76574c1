import { ConflictError, InputError } from '@backstage/errors';
import { NETWORK_FAULT_TYPES } from '@faultline/plugin-chaos-common';
import { FaultOrder, FaultState } from '../../protocol/api';
import { ReplicaSet } from '../processes/ReplicaSet';
import { Call, Interception } from '../proxies/Network';
import { LiveFault } from './LiveFault';
import { NetworkFault } from './NetworkFault';
import { ProcessFault } from './ProcessFault';

const MAX_HOURS = 3;
const ENDED_FAULTS_KEPT = 1000;

/** The sandbox's faults by id. Each ends at its own deadline. */
export class FaultTable {
  private readonly live = new Map<string, { fault: LiveFault; end(): void }>();
  /** Also holds ids that were removed before they began, so that a late request starts nothing. */
  private readonly ended = new Map<string, LiveFault | undefined>();

  /** A repeated request changes nothing. */
  start(id: string, order: FaultOrder, target: ReplicaSet): void {
    if (this.live.has(id)) return;
    if (this.ended.has(id))
      throw new ConflictError(`The fault ${id} has ended. Use a new id.`);
    const lifeMs = order.deadline
      ? Date.parse(order.deadline) - Date.now()
      : order.fault.durationSeconds * 1000;
    if (lifeMs <= 0 || lifeMs > MAX_HOURS * 3_600_000)
      throw new InputError(`deadline must be in the next ${MAX_HOURS} hours.`);

    const ending = new AbortController();
    const expiry = setTimeout(() => this.end(id), lifeMs);
    const Fault = NETWORK_FAULT_TYPES.includes(order.fault.type)
      ? NetworkFault
      : ProcessFault;
    this.live.set(id, {
      fault: new Fault(order, target, ending.signal),
      end() {
        clearTimeout(expiry);
        ending.abort();
      },
    });
  }

  end(id: string): void {
    if (this.ended.has(id)) return;
    const entry = this.live.get(id);
    entry?.end();
    this.live.delete(id);
    this.ended.set(id, entry?.fault);
    if (this.ended.size > ENDED_FAULTS_KEPT)
      this.ended.delete(this.ended.keys().next().value!);
  }

  endAll(): void {
    for (const id of this.live.keys()) this.end(id);
  }

  state(id: string): FaultState {
    const fault = this.live.get(id)?.fault ?? this.ended.get(id);
    if (fault) return { id, ...fault.state() };
    const evidence = 'The sandbox has no such fault.';
    return { id, status: 'absent', affectedReplicas: [], evidence };
  }

  list(): FaultState[] {
    return [...this.live.keys()]
      .map(id => this.state(id))
      .filter(({ status }) => status !== 'absent');
  }

  async intercept(call: Call): Promise<Interception | undefined> {
    for (const { fault } of [...this.live.values()]) {
      const interception = await fault.intercept?.(call);
      if (interception) return interception;
    }
    return undefined;
  }
}
