import { JsonObject } from '@backstage/types';
import { ProxyCommand, ProxyReport } from '@faultline/plugin-chaos-common';
import {
  curlCommands,
  requestManifest,
  SweepPlan,
  SweepProxies,
  SweepRequest,
} from '@faultline/plugin-chaos-node';
import { SandboxClient } from '../environment/SandboxClient';
import { SweepOrder } from '../protocol/api';

const authorization = 'Bearer $SANDBOX_TOKEN';

/** Has the sandbox's edge proxies look for marks. */
export class SandboxSweeps implements SweepProxies {
  constructor(private readonly client: SandboxClient) {}

  async prepare(
    { drillId, target, dependencies, deadline }: SweepRequest,
    signal: AbortSignal,
  ): Promise<SweepPlan> {
    const { services } = await this.client.status(signal);
    const { name: service } = target.deployment;
    const called = services.find(({ name }) => name === service)?.dependencies;
    const sweep: SweepOrder = { service, dependencies: {}, deadline };
    const leftOut: SweepPlan['leftOut'] = {};
    for (const { service: dependency, deployment } of dependencies) {
      const name = deployment?.name ?? dependency.id;
      if (called?.some(each => each.service === name))
        sweep.dependencies[name] = dependency.id;
      else
        leftOut[
          dependency.id
        ] = `In the sandbox, ${service} makes no calls to ${name}.`;
    }
    const { url } = this.client;
    return {
      state: { drillId, sweep },
      leftOut,
      notes: [],
      manifest: requestManifest({
        method: 'PUT',
        urls: [`${url}/sweeps/${drillId}`],
        authorization,
        fileName: `sweep-${drillId}.json`,
        body: sweep,
      }),
      manualRemoval: `Restart the sandbox, or run: ${curlCommands({
        method: 'DELETE',
        urls: [`${url}/faults/${drillId}`],
        authorization,
      })}`,
    };
  }

  async command(
    { drillId }: JsonObject,
    command: ProxyCommand,
    signal: AbortSignal,
  ): Promise<ProxyReport[]> {
    return [await this.client.commandSweep(String(drillId), command, signal)];
  }
}
