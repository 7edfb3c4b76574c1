import { JsonObject } from '@backstage/types';
import { BasicFaultType, Check } from '@faultline/plugin-chaos-common';
import {
  FaultObservation,
  FaultPlan,
  FaultRequest,
  Leftover,
  Runner,
} from '@faultline/plugin-chaos-node';
import { SandboxClient } from '../environment/SandboxClient';
import { FaultOrder, SweepOrder } from '../protocol/api';
import { whyNotInSandbox } from '../protocol/whyNotInSandbox';
import { SandboxSweeps } from './SandboxSweeps';

const LOSES_MEMORY = 'Whatever the process keeps in memory is lost.';
const NOTES: Partial<Record<BasicFaultType, string>> = {
  'pod-kill': LOSES_MEMORY,
  'pod-failure': LOSES_MEMORY,
  'container-kill': LOSES_MEMORY,
  'dns-failure':
    'The sandbox has no name server. Calls fail at once, as after a failed look-up, but the caller sees a connection error.',
};

function orderOf(request: FaultRequest): FaultOrder {
  const { fault, target, replicas, dependency, deadline } = request;
  return {
    fault,
    service: target.deployment.name,
    replicas,
    ...(dependency && {
      dependency: dependency.deployment?.name ?? dependency.service.id,
    }),
    deadline,
  };
}

/** Has the sandbox's supervisor do the faults. It also repeats kills, and keeps the deadlines. */
export class SandboxRunner implements Runner {
  readonly name = 'sandbox';
  readonly sweeps: SandboxSweeps;

  constructor(private readonly client: SandboxClient) {
    this.sweeps = new SandboxSweeps(client);
  }

  async whyNot(
    request: FaultRequest,
    signal: AbortSignal,
  ): Promise<string | undefined> {
    return whyNotInSandbox(orderOf(request), await this.client.status(signal));
  }

  async check(request: FaultRequest, signal: AbortSignal): Promise<Check[]> {
    const id = 'sandbox-runner';
    const problem = await this.whyNot(request, signal).catch(
      (error: Error) => error.message,
    );
    if (problem) {
      const remedy =
        'Check that the sandbox is running, and choose a fault that the Chaos tab offers.';
      return [{ id, passed: false, message: problem, remedy }];
    }
    const message = 'The sandbox can inject this fault, and ends it by itself.';
    return [{ id, passed: true, message }];
  }

  async prepare(request: FaultRequest): Promise<FaultPlan> {
    const { drillId } = request;
    const order = orderOf(request);
    const fileName = `fault-${drillId}.json`;
    const curl = (method: string) =>
      `curl -X ${method} -H "Authorization: Bearer $SANDBOX_TOKEN" ${this.client.url}/faults/${drillId}`;
    const note = NOTES[order.fault.type];
    return {
      state: { drillId, order },
      manifest: {
        format: 'json',
        fileName,
        text: `${JSON.stringify(order, null, 2)}\n`,
        usage: `Delete "deadline" from the file, so that the fault lasts for its duration, and run: ${curl(
          'PUT',
        )} --data @${fileName}`,
      },
      notes: note ? [note] : [],
      manualRemoval: `Restart the sandbox, or run: ${curl('DELETE')}`,
    };
  }

  inject(
    { drillId, order, sweep }: JsonObject,
    signal: AbortSignal,
  ): Promise<void> {
    return sweep
      ? this.client.startSweep(String(drillId), sweep as SweepOrder, signal)
      : this.client.startFault(String(drillId), order as FaultOrder, signal);
  }

  async observe(
    { drillId }: JsonObject,
    signal: AbortSignal,
  ): Promise<FaultObservation> {
    const { status, affectedReplicas, evidence, hits } =
      await this.client.getFault(String(drillId), signal);
    return { status, affectedReplicas, evidence, hits };
  }

  remove({ drillId }: JsonObject, signal: AbortSignal): Promise<void> {
    return this.client.endFault(String(drillId), signal);
  }

  async listLeftovers(signal: AbortSignal): Promise<Leftover[]> {
    const faults = await this.client.listFaults(signal);
    return faults.map(({ id }) => ({ drillId: id, state: { drillId: id } }));
  }
}
