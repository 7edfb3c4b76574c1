import { Check, SweepEdge } from '@faultline/plugin-chaos-common';
import {
  checkThat,
  curlCommands,
  FaultObservation,
  FaultPlan,
  FaultRequest,
  Leftover,
  requestManifest,
  Runner,
  RunnerProvider,
  SweepPlan,
  SweepProxies,
  SweepRequest,
  whyNotAllReplicas,
  whyNotListed,
} from '@faultline/plugin-chaos-node';
import { ProxyOrder } from '@faultline/proxy';
import { ProxyClient } from './ProxyClient';

export const PROXY_FAULTS: RunnerProvider['faults'] = {
  latency: { on: 'both', verified: 'real', how: 'it delays calls' },
  partition: { on: 'both', verified: 'real', how: 'it resets connections' },
  'connection-timeout': { on: 'both', verified: 'real', how: 'it holds calls' },
  'http-error': { on: 'both', verified: 'real', how: 'it answers' },
};

const authorization = 'Bearer $FAULTLINE_PROXY_TOKEN';

type ProxyState = { id: string; order: ProxyOrder; replicas: string[] };

function orderOf(request: FaultRequest): ProxyOrder {
  const { fault, target, dependency, deadline } = request;
  const { id } = target.service;
  if (dependency)
    return { fault, from: id, to: [dependency.service.id], deadline };
  return fault.type === 'partition'
    ? { fault, from: id, deadline }
    : { fault, to: [id], deadline };
}

function whyNotCarried(
  { from, to }: ProxyOrder,
  edges: SweepEdge[],
): string | undefined {
  return edges.some(
    edge => (from ?? edge.from) === edge.from && (!to || to.includes(edge.to)),
  )
    ? undefined
    : `The proxy carries no calls${from ? ` from ${from}` : ''}${
        to ? ` to ${to[0]}` : ''
      }. Add that edge to its file, and point the caller at it.`;
}

/** Has `faultline proxy` do network faults and sweeps. The proxy keeps their deadlines. */
export class ProxyRunner implements Runner {
  readonly name = 'proxy';
  readonly sweeps: SweepProxies = {
    prepare: (request, signal) => this.prepareSweep(request, signal),
    command: async ({ id }: ProxyState, command, signal) => [
      await this.client.command(id, command, signal),
    ],
  };

  constructor(private readonly client: ProxyClient) {}

  async whyNot(
    request: FaultRequest,
    signal: AbortSignal,
  ): Promise<string | undefined> {
    return (
      whyNotListed('The proxy', PROXY_FAULTS, request) ??
      whyNotAllReplicas(
        'The proxy carries the calls of every replica',
        request,
      ) ??
      whyNotCarried(orderOf(request), await this.client.edges(signal))
    );
  }

  check(_: FaultRequest, signal: AbortSignal): Promise<Check[]> {
    return this.checkSetup(signal);
  }

  async checkSetup(signal: AbortSignal): Promise<Check[]> {
    const remedy =
      'Run "faultline proxy" at runners.proxy.url, with the token under runners.proxy.token.';
    return [
      await checkThat({ id: 'proxy-answers', remedy }, async () => {
        const { length } = await this.client.edges(signal);
        return `The proxy answers, and carries ${length} edges.`;
      }),
    ];
  }

  async prepare(request: FaultRequest): Promise<FaultPlan> {
    return this.planOf(request, orderOf(request));
  }

  inject({ id, order }: ProxyState, signal: AbortSignal): Promise<void> {
    return this.client.begin(id, order, signal);
  }

  async observe(
    { id, replicas }: ProxyState,
    signal: AbortSignal,
  ): Promise<FaultObservation> {
    const { status, hits } = await this.client.state(id, signal);
    const isActive = status === 'active';
    return {
      status,
      hits,
      affectedReplicas: isActive ? replicas : [],
      evidence: `The proxy ${
        isActive ? 'applies' : 'does not apply'
      } the fault, which ${hits} calls have met.`,
    };
  }

  remove({ id }: ProxyState, signal: AbortSignal): Promise<void> {
    return this.client.end(id, signal);
  }

  async listLeftovers(signal: AbortSignal): Promise<Leftover[]> {
    return (await this.client.list(signal)).map(({ id, deadline }) => ({
      drillId: id,
      state: { id, replicas: [] },
      deadline,
    }));
  }

  private async prepareSweep(
    request: SweepRequest,
    signal: AbortSignal,
  ): Promise<SweepPlan> {
    const { target, dependencies, deadline } = request;
    const edges = await this.client.edges(signal);
    const order: ProxyOrder = {
      fault: { type: 'sweep' },
      from: target.service.id,
      to: dependencies.map(({ service }) => service.id),
      deadline,
    };
    const reasons = order.to!.map(to => [
      to,
      whyNotCarried({ ...order, to: [to] }, edges),
    ]);
    return {
      ...this.planOf(request, order),
      leftOut: Object.fromEntries(reasons.filter(([, reason]) => reason)),
    };
  }

  private planOf(
    { drillId: id, replicas }: Pick<FaultRequest, 'drillId' | 'replicas'>,
    order: ProxyOrder,
  ): FaultPlan {
    const call = { urls: [this.client.urlOf(id)], authorization };
    return {
      state: { id, order, replicas } satisfies ProxyState,
      manifest: requestManifest({
        ...call,
        method: 'PUT',
        fileName: `fault-${id}.json`,
        body: order,
      }),
      notes: [
        'Only calls in plain HTTP or gRPC that pass through the proxy are affected.',
      ],
      manualRemoval: `Restart the proxy, or run: ${curlCommands({
        ...call,
        method: 'DELETE',
      })}`,
    };
  }
}
