import { Check } from '@faultline/plugin-chaos-common';
import {
  checkThat,
  curlCommands,
  Environment,
  faultName,
  FaultObservation,
  FaultPlan,
  FaultRequest,
  Leftover,
  requestManifest,
  Runner,
  secondsUntil,
  whyNotAllReplicas,
  whyNotListed,
} from '@faultline/plugin-chaos-node';
import { findLeftovers } from './findLeftovers';
import { HookAddress, HookEndpoint } from './HookEndpoint';
import { HOOK_FAULTS } from './hookFaults';
import { HookState } from './HookState';

function nameOf({ fault }: FaultRequest): string {
  return fault.type === 'application' ? fault.name : fault.type;
}

/** Asks an application to misbehave, through an endpoint of its own. */
export class HookRunner implements Runner {
  readonly name = 'hook';

  constructor(
    private readonly environment: Environment,
    private readonly endpoints: Map<string, HookEndpoint>,
  ) {}

  async whyNot(
    request: FaultRequest,
    signal: AbortSignal,
  ): Promise<string | undefined> {
    const unlisted = whyNotListed('A hook', HOOK_FAULTS, request);
    if (unlisted) return unlisted;
    const [check] = await this.check(request, signal);
    return check.passed ? undefined : check.message;
  }

  async check(request: FaultRequest, signal: AbortSignal): Promise<Check[]> {
    const remedy = `Check chaos.environments.${this.environment.name}.runners.hook, and that the application serves its hook.`;
    return [
      await checkThat({ id: 'hook-supports-fault', remedy }, async () => {
        const endpoint = this.boundedEndpoint(request);
        const { namespace } = request.target.deployment;
        const name = nameOf(request);
        for (const address of endpoint.addresses(namespace, request.replicas)) {
          const { supported } = await endpoint.list(address, signal);
          if (!supported.includes(name))
            throw new Error(
              `The hook of ${endpoint.service} has no fault "${name}".`,
            );
        }
        return `The hook of ${endpoint.service} answers, and has the fault "${name}".`;
      }),
    ];
  }

  async prepare(request: FaultRequest): Promise<FaultPlan> {
    const endpoint = this.boundedEndpoint(request);
    const { target, replicas, deadline } = request;
    const { namespace } = target.deployment;
    const [id, name] = [faultName(request.drillId), nameOf(request)];
    const service = {
      id: target.service.id,
      annotations: target.service.annotations,
    };
    const calls = {
      urls: endpoint
        .addresses(namespace, replicas)
        .map(address => endpoint.urlOf(address, id)),
      authorization: endpoint.authorization,
    };
    return {
      state: {
        service,
        namespace,
        replicas,
        id,
        name,
        deadline,
      } satisfies HookState,
      manifest: requestManifest({
        ...calls,
        method: 'PUT',
        fileName: `${id}.json`,
        body: { name, ttlSeconds: secondsUntil(deadline) },
      }),
      notes: [
        'The application itself decides what the fault does, and ends it when its time to live is over.',
      ],
      manualRemoval: curlCommands({ ...calls, method: 'DELETE' }),
    };
  }

  async inject(state: HookState, signal: AbortSignal): Promise<void> {
    const endpoint = this.endpointOf(state.service.id);
    const body = { name: state.name, ttlSeconds: secondsUntil(state.deadline) };
    // One at a time, so that no call is still on its way when a failure starts the clean-up.
    for (const address of endpoint.addresses(state.namespace, state.replicas))
      await endpoint.start(address, state.id, body, signal);
  }

  async observe(
    state: HookState,
    signal: AbortSignal,
  ): Promise<FaultObservation> {
    const answers = await this.onEachAddress(
      state,
      signal,
      async (endpoint, address) => {
        const { active } = await endpoint.list(address, signal);
        const fault = active.find(({ id }) => id === state.id);
        return (
          fault && { ...fault, replicas: address.replica ?? state.replicas }
        );
      },
    );
    const faults = answers.flatMap(fault => fault ?? []);
    const hook = `The hook of ${state.service.id}`;
    if (faults.length === 0)
      return {
        status: 'absent',
        affectedReplicas: [],
        evidence: `${hook} does not list the fault.`,
      };

    const asAsked = faults.filter(({ name }) => name === state.name).length;
    const counts = faults.flatMap(({ hits }) => hits ?? []);
    return {
      status: asAsked === answers.length ? 'active' : 'pending',
      affectedReplicas: faults.flatMap(({ replicas }) => replicas),
      evidence: `${hook} lists "${state.name}" as active until ${faults[0].expiresAt}, at ${asAsked} of ${answers.length} addresses.`,
      hits: counts.length
        ? counts.reduce((sum, hits) => sum + hits)
        : undefined,
    };
  }

  async remove(state: HookState, signal: AbortSignal): Promise<void> {
    await this.onEachAddress(state, signal, (endpoint, address) =>
      endpoint.end(address, state.id, signal),
    );
  }

  listLeftovers(signal: AbortSignal): Promise<Leftover[]> {
    return findLeftovers(
      this.environment,
      [...this.endpoints.values()],
      signal,
    );
  }

  /** Gives undefined for a replica that no longer exists, since its fault went with it. */
  private onEachAddress<T>(
    { service, namespace, replicas }: HookState,
    signal: AbortSignal,
    call: (endpoint: HookEndpoint, address: HookAddress) => Promise<T>,
  ): Promise<(T | undefined)[]> {
    const endpoint = this.endpointOf(service.id);
    return Promise.all(
      endpoint.addresses(namespace, replicas).map(address =>
        call(endpoint, address).catch(async error => {
          const now =
            address.replica && (await this.environment.find(service, signal));
          if (now && now.replicas.every(({ name }) => name !== address.replica))
            return undefined;
          throw error;
        }),
      ),
    );
  }

  private endpointOf(service: string): HookEndpoint {
    const endpoint = this.endpoints.get(service);
    if (endpoint) return endpoint;
    throw new Error(
      `${service} has no hook. Add one to chaos.environments.${this.environment.name}.runners.hook.endpoints.`,
    );
  }

  /** Throws unless the fault stays within the request's replicas, and can be found again there. */
  private boundedEndpoint(request: FaultRequest): HookEndpoint {
    const { service, deployment } = request.target;
    const endpoint = this.endpointOf(service.id);
    if (endpoint.perReplica || deployment.replicas.length <= 1) return endpoint;
    const problem = endpoint.sharedState
      ? whyNotAllReplicas(
          `The hook of ${service.id} affects every replica`,
          request,
        )
      : `The hook of ${service.id} has one address for ${deployment.replicas.length} replicas, so each call could reach another. Put {replica} in its url, or set sharedState if they share their faults.`;
    if (problem) throw new Error(problem);
    return endpoint;
  }
}
