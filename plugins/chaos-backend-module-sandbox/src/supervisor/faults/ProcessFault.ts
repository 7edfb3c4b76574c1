import { setTimeout as sleep } from 'node:timers/promises';
import { FaultOrder, FaultState } from '../../protocol/api';
import { Replica } from '../processes/Replica';
import { ReplicaSet } from '../processes/ReplicaSet';
import { LiveFault } from './LiveFault';

/** A fault that ends processes: `pod-kill`, `container-kill` or `pod-failure`. */
export class ProcessFault implements LiveFault {
  private victims: Replica[];
  private striking = false;
  private readonly exits: string[] = [];

  constructor(
    private readonly order: FaultOrder,
    private readonly target: ReplicaSet,
    private readonly ended: AbortSignal,
  ) {
    this.victims = target.replicas.filter(({ name }) =>
      order.replicas.includes(name),
    );
    const { fault } = order;
    if (fault.type === 'pod-failure') {
      for (const victim of this.victims)
        ended.addEventListener('abort', victim.holdDown());
    }
    if (fault.type === 'pod-kill')
      this.replaceRepeatedly(fault.times, fault.intervalSeconds * 1000);
    else
      this.strike(this.victims, async ({ process }) => process?.end('SIGKILL'));
  }

  state(): Omit<FaultState, 'id'> {
    const affectedReplicas = this.victims.map(({ name }) => name);
    const { aborted } = this.ended;
    if (this.striking && (aborted || this.exits.length === 0)) {
      const evidence = `${affectedReplicas.join(', ')} has yet to exit.`;
      return { status: 'pending', affectedReplicas, evidence };
    }
    const exits = `Seen to exit: ${this.exits.join(', ')}.`;
    if (aborted) {
      const evidence = `${exits} Nothing is killed or kept down any longer.`;
      return { status: 'absent', affectedReplicas: [], evidence };
    }
    const keptDown = this.order.fault.type === 'pod-failure';
    const evidence = keptDown ? `${exits} No restart is allowed.` : exits;
    return { status: 'active', affectedReplicas, evidence };
  }

  private async strike<T>(
    victims: Replica[],
    blow: (victim: Replica) => Promise<T>,
  ): Promise<T[]> {
    const names = victims.map(
      ({ name, process }) => `${name} (process ${process?.pid})`,
    );
    this.victims = victims;
    this.striking = true;
    const results = await Promise.all(victims.map(blow));
    this.exits.push(...names);
    this.striking = false;
    return results;
  }

  /** Each round takes the replacements of the round before, once they are ready. */
  private async replaceRepeatedly(times: number, intervalMs: number) {
    let next = this.victims;
    for (let round = 1; next.length > 0 && !this.ended.aborted; round++) {
      const due = Date.now() + intervalMs;
      const successors = await this.strike(next, victim =>
        this.target.replace(victim),
      );
      if (round === times) return;
      next = successors.filter(successor => successor !== undefined);
      while (
        !this.ended.aborted &&
        (Date.now() < due || next.some(({ ready }) => !ready))
      )
        await sleep(50);
    }
  }
}
