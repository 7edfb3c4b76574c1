import { ConflictError } from '@backstage/errors';
import {
  NETWORK_FAULT_TYPES,
  ProxyCommand,
  ProxyReport,
} from '@faultline/plugin-chaos-common';
import { TimedFaults } from '@faultline/proxy';
import { FaultOrder, FaultState, SweepOrder } from '../../protocol/api';
import { ReplicaSet } from '../processes/ReplicaSet';
import { Call } from '../proxies/Network';
import { LiveFault } from './LiveFault';
import { NetworkFault } from './NetworkFault';
import { ProcessFault } from './ProcessFault';
import { SweepFault } from './SweepFault';

/** The sandbox's faults by id. */
export class FaultTable {
  private readonly faults = new TimedFaults<{
    fault: LiveFault;
    end(): void;
  }>();

  start(id: string, order: FaultOrder, target: ReplicaSet): void {
    const Fault = NETWORK_FAULT_TYPES.includes(order.fault.type)
      ? NetworkFault
      : ProcessFault;
    this.begin(
      id,
      order.deadline
        ? Date.parse(order.deadline)
        : Date.now() + order.fault.durationSeconds * 1000,
      ended => new Fault(order, target, ended),
    );
  }

  startSweep(id: string, order: SweepOrder, caller: ReplicaSet): void {
    this.begin(
      id,
      Date.parse(order.deadline),
      ended => new SweepFault(order, caller, ended),
    );
  }

  command(id: string, command: ProxyCommand): ProxyReport {
    const fault = this.faults.live.get(id)?.fault;
    if (fault instanceof SweepFault) return fault.marked.command(command);
    throw new ConflictError(`The sweep ${id} is not running here.`);
  }

  end(id: string): void {
    this.faults.end(id);
  }

  endAll(): void {
    this.faults.endAll();
  }

  state(id: string): FaultState {
    const fault = this.faults.get(id)?.fault;
    if (fault) return { id, ...fault.state() };
    const evidence = 'The sandbox has no such fault.';
    return { id, status: 'absent', affectedReplicas: [], evidence };
  }

  list(): FaultState[] {
    return [...this.faults.live.keys()]
      .map(id => this.state(id))
      .filter(({ status }) => status !== 'absent');
  }

  async carry(call: Call): Promise<void> {
    const { exchange, address } = call;
    const live = [...this.faults.live.values()].map(({ fault }) => fault);
    for (const fault of live)
      if (fault instanceof NetworkFault && !(await fault.meet(call))) return;
    for (const sweep of live.filter(fault => fault instanceof SweepFault)) {
      const to = sweep.dependencyOf(call);
      if (to === undefined) continue;
      await sweep.marked.serve(to, exchange, address);
      return;
    }
    exchange.forward(address);
  }

  private begin(
    id: string,
    endsAt: number,
    make: (ended: AbortSignal) => LiveFault,
  ): void {
    this.faults.start(id, endsAt, () => {
      const ending = new AbortController();
      return { fault: make(ending.signal), end: () => ending.abort() };
    });
  }
}
