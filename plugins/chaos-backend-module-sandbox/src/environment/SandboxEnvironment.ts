import { Check, Deployment, Service } from '@faultline/plugin-chaos-common';
import { Environment, LoadDriver } from '@faultline/plugin-chaos-node';
import { BackendLoadDriver } from '@faultline/workload';
import { localUrl, ServiceStatus } from '../protocol/api';
import { fetchText } from './fetchText';
import { SandboxClient } from './SandboxClient';

const KUBERNETES_ID = 'backstage.io/kubernetes-id';

/** The services that a supervisor runs on this machine. */
export class SandboxEnvironment implements Environment {
  readonly type = 'sandbox';
  readonly load: LoadDriver = new BackendLoadDriver(async ({ name }, signal) =>
    localUrl((await this.running(name, signal)).port),
  );

  constructor(readonly name: string, readonly client: SandboxClient) {}

  async find(
    service: Service,
    signal: AbortSignal,
  ): Promise<Deployment | undefined> {
    const { namespace, services } = await this.client.status(signal);
    const found =
      services.find(
        ({ name }) => name === service.annotations[KUBERNETES_ID],
      ) ?? services.find(({ name }) => name === service.id);
    return (
      found && {
        service: service.id,
        namespace,
        kind: 'Process',
        name: found.name,
        owner: found.owner,
        desiredReplicas: found.desiredReplicas,
        replicas: found.replicas.map(({ name, ready, restarts }) => ({
          name,
          ready,
          restarts,
        })),
        rolloutInProgress: found.rolloutInProgress,
        hosts: [found.name],
        revision: found.revision,
        traits: {},
      }
    );
  }

  async check(target: Deployment, signal: AbortSignal): Promise<Check[]> {
    const id = 'sandbox-running';
    try {
      await this.running(target.name, signal);
      const message = `${target.name} runs in the sandbox, on this machine.`;
      return [{ id, passed: true, message }];
    } catch (error) {
      const { message } = error as Error;
      const remedy = `Start the sandbox with ${target.name} in it.`;
      return [{ id, passed: false, message, remedy }];
    }
  }

  /** A process has one HTTP port, so none can be chosen. A replica is asked directly, past all faults. */
  async get(
    { deployment, replica, path }: Parameters<Environment['get']>[0],
    signal: AbortSignal,
  ): Promise<{ status: number; body: string }> {
    if (!path.startsWith('/'))
      throw new Error(`The path "${path}" must start with a slash.`);
    const service = await this.running(deployment.name, signal);
    const port = replica
      ? service.replicas.find(({ name }) => name === replica)?.port
      : service.port;
    if (!port) throw new Error(`The replica ${replica} is not running.`);
    return fetchText(localUrl(port) + path, signal);
  }

  private async running(
    name: string,
    signal: AbortSignal,
  ): Promise<ServiceStatus> {
    const { services } = await this.client.status(signal);
    const service = services.find(candidate => candidate.name === name);
    if (!service) throw new Error(`The sandbox runs no service named ${name}.`);
    return service;
  }
}
