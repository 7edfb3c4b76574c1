import { createHmac, randomBytes, randomInt } from 'node:crypto';
import { once } from 'node:events';
import { IncomingMessage, request } from 'node:http';
import { duplexPair } from 'node:stream';
import { json } from 'node:stream/consumers';
import { JsonObject } from '@backstage/types';
import { ProxyCommand, ProxyReport } from '@faultline/plugin-chaos-common';
import {
  faultName,
  FaultRequest,
  SweepPlan,
  SweepProxies,
  SweepRequest,
} from '@faultline/plugin-chaos-node';
import { tokenDigest } from '@faultline/proxy';
import { checkRights } from '../../cluster';
import { FORWARD_RIGHTS } from '../../cluster/forwardPort';
import { KubernetesEnvironment } from '../../environment/KubernetesEnvironment';
import { checkFault } from './checkFault';
import { orderOf } from './containers/faultContainer';
import { ContainerState } from './FaultState';
import { planContainer, RunnerSettings } from './plan/planFault';
import { planSweep, sweptDestinations } from './plan/planSweep';
import { readPodFacts } from './plan/readPodFacts';
import { SweepSpec } from './protocol';

/** Above the ports that Linux hands out. */
const CONTROL_PORTS = [61_000, 65_536] as const;
/** Puts a proxy in each of a caller's pods, and commands it through a port-forward. */
export class KubernetesSweeps implements SweepProxies {
  /** Only the process that injects gives commands, so this is never stored. */
  readonly #secret = randomBytes(32);

  constructor(
    private readonly environment: KubernetesEnvironment,
    private readonly settings: RunnerSettings,
  ) {}

  async prepare(
    { dependencies, ...caller }: SweepRequest,
    signal: AbortSignal,
  ): Promise<SweepPlan> {
    const { environment } = this;
    const durationSeconds = Math.ceil(
      (Date.parse(caller.deadline) - Date.now()) / 1000,
    );
    const asFault: FaultRequest = {
      ...caller,
      fault: { type: 'connection-timeout', durationSeconds },
    };
    const facts = await Promise.all(
      dependencies.map(dependency =>
        readPodFacts(environment, { ...asFault, dependency }, 'exact', signal),
      ),
    );
    const { destinations, leftOut } = sweptDestinations(
      dependencies.map((peer, index) => ({
        ...peer,
        workload: facts[index].dependency,
      })),
    );
    const control = {
      port: randomInt(...CONTROL_PORTS),
      digest: tokenDigest(this.#tokenFor(faultName(caller.drillId))),
    };
    const plan = planContainer(facts[0], this.settings, Date.now(), pod =>
      planSweep({ kind: 'sweep', destinations, control }, pod),
    );
    const { namespace } = caller.target.deployment;
    const checks = await Promise.all([
      checkFault(environment, plan.state, signal),
      checkRights(
        environment.cluster,
        { id: 'runner-rights', namespace, rights: FORWARD_RIGHTS },
        signal,
      ),
    ]);
    const failed = checks.flat().find(({ passed }) => !passed);
    if (failed) throw new Error(`${failed.message} ${failed.remedy}`);
    return { ...plan, leftOut, state: JSON.parse(JSON.stringify(plan.state)) };
  }

  command(
    stored: JsonObject,
    command: ProxyCommand,
    signal: AbortSignal,
  ): Promise<ProxyReport[]> {
    const state = stored as unknown as ContainerState;
    return Promise.all(
      state.pods.map(({ name }) => this.#post(state, name, command, signal)),
    );
  }

  #tokenFor(container: string): string {
    return createHmac('sha256', this.#secret).update(container).digest('hex');
  }

  async #post(
    { namespace, container }: ContainerState,
    pod: string,
    command: ProxyCommand,
    signal: AbortSignal,
  ): Promise<ProxyReport> {
    const { port } = (orderOf(container)!.spec as SweepSpec).control;
    const [ours, theirs] = duplexPair();
    theirs.on('error', () => {}).on('close', () => ours.push(null));
    try {
      await this.environment.cluster.forward(
        { namespace, pod, port },
        theirs,
        signal,
      );
      const call = request({
        method: 'POST',
        headers: { authorization: `Bearer ${this.#tokenFor(container.name)}` },
        createConnection: () => ours,
        signal,
      });
      call.on('error', () => {}).end(JSON.stringify(command));
      const [reply]: IncomingMessage[] = await once(call, 'response');
      if (reply.statusCode !== 200)
        throw new Error(`It answered ${reply.statusCode} in ${pod}.`);
      return (await json(reply)) as ProxyReport;
    } finally {
      theirs.destroy();
    }
  }
}
