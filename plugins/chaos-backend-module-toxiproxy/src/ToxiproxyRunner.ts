import { Check, looksLikeProduction } from '@faultline/plugin-chaos-common';
import {
  checkThat,
  curlCommands,
  drillIdIn,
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
import { Remover } from './startRemover';
import { deadlineIn, toxicFor, TOXIPROXY_FAULTS } from './toxicFor';
import { Toxic, ToxiproxyClient } from './ToxiproxyClient';

/** The calls that pass through one proxy. Without `from`, several services make them. */
export interface ProxiedPath {
  name: string;
  from?: string;
  to: string;
}

type ToxicState = {
  toxic: Toxic;
  proxies: string[];
  replicas: string[];
  deadline: string;
};

function isAsPlanned(found: Toxic, planned: Toxic): boolean {
  return (
    found.type === planned.type &&
    found.stream === planned.stream &&
    found.toxicity === planned.toxicity &&
    Object.entries(planned.attributes).every(
      ([key, value]) => found.attributes[key] === value,
    )
  );
}

/** Adds one toxic to the proxies that a fault's calls already pass through. */
export class ToxiproxyRunner implements Runner {
  readonly countsHits = false;
  readonly name = 'toxiproxy';
  private readonly removers = new Map<string, Remover>();

  constructor(
    private readonly client: ToxiproxyClient,
    private readonly paths: ProxiedPath[],
  ) {}

  async whyNot(request: FaultRequest): Promise<string | undefined> {
    return (
      whyNotListed('Toxiproxy', TOXIPROXY_FAULTS, request) ??
      this.whyNoProxy(request) ??
      whyNotAllReplicas('A toxic affects the calls of every replica', request)
    );
  }

  check(request: FaultRequest, signal: AbortSignal): Promise<Check[]> {
    return this.checkProxies(this.proxiesFor(request), signal);
  }

  checkSetup(signal: AbortSignal): Promise<Check[]> {
    return this.checkProxies(
      this.paths.map(({ name }) => name),
      signal,
    );
  }

  async prepare(request: FaultRequest): Promise<FaultPlan> {
    const whyNot = await this.whyNot(request);
    if (whyNot) throw new Error(whyNot);
    const { replicas, deadline } = request;
    const [toxic, proxies] = [toxicFor(request), this.proxiesFor(request)];
    return {
      state: { toxic, proxies, replicas, deadline } satisfies ToxicState,
      manifest: requestManifest({
        method: 'POST',
        urls: proxies.map(proxy => this.client.urlOf(proxy)),
        fileName: `${toxic.name}.json`,
        body: toxic,
      }),
      notes: [
        `Only calls that pass through ${proxies.join(', ')} are affected.`,
        "A process beside the backend removes the toxic if the backend dies. If the backend's whole container or machine is lost, the toxic stays until a backend is up again.",
        ...(toxic.type === 'timeout'
          ? ['Removing it closes the connections that it held.']
          : []),
      ],
      manualRemoval: curlCommands({
        method: 'DELETE',
        urls: proxies.map(proxy => this.client.urlOf(proxy, toxic.name)),
      }),
    };
  }

  async inject(state: ToxicState, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const { toxic, proxies, deadline } = state;
    const endsAt = Date.now() + secondsUntil(deadline) * 1000;
    // Started first, because a call whose reply is lost may still have added the toxic.
    this.removers.set(
      toxic.name,
      await this.client.deleteLater(proxies, toxic.name, endsAt, signal),
    );
    for (const proxy of proxies) await this.client.add(proxy, toxic, signal);
  }

  async observe(
    { toxic, proxies, replicas }: ToxicState,
    signal: AbortSignal,
  ): Promise<FaultObservation> {
    const listed = await this.client.proxies(signal);
    const carriers = proxies.flatMap(name => {
      const proxy = listed.get(name);
      const found = proxy?.toxics.find(other => other.name === toxic.name);
      return found
        ? { name, works: proxy!.enabled && isAsPlanned(found, toxic) }
        : [];
    });
    if (carriers.length === 0) {
      const evidence = `Toxiproxy does not list the toxic on ${proxies.join(
        ', ',
      )}.`;
      return { status: 'absent', affectedReplicas: [], evidence };
    }
    const lacking = proxies.filter(
      name => !carriers.some(carrier => carrier.name === name && carrier.works),
    );
    return {
      status: lacking.length ? 'pending' : 'active',
      affectedReplicas: replicas,
      evidence: lacking.length
        ? `The toxic ${toxic.name} exists, but on ${lacking.join(
            ', ',
          )} it is missing or altered, or the proxy is disabled.`
        : `Toxiproxy lists the ${
            toxic.type
          } toxic, as planned, on ${proxies.join(', ')}.`,
    };
  }

  async remove(
    { toxic, proxies }: ToxicState,
    signal: AbortSignal,
  ): Promise<void> {
    await Promise.all(
      proxies.map(proxy => this.client.delete(proxy, toxic.name, signal)),
    );
    this.removers.get(toxic.name)?.dismiss();
    this.removers.delete(toxic.name);
  }

  /** Looks at every proxy, since the configuration may have changed since the drill. */
  async listLeftovers(signal: AbortSignal): Promise<Leftover[]> {
    return [...(await this.client.proxies(signal))].flatMap(
      ([proxy, { toxics }]) =>
        toxics.flatMap(toxic => {
          const [drillId, deadline] = [
            drillIdIn(toxic.name),
            deadlineIn(toxic.name),
          ];
          if (!drillId || !deadline) return [];
          const state: ToxicState = {
            toxic,
            proxies: [proxy],
            replicas: [],
            deadline,
          };
          return { drillId, state, deadline };
        }),
    );
  }

  private async checkProxies(
    names: string[],
    signal: AbortSignal,
  ): Promise<Check[]> {
    const remedy =
      'Run Toxiproxy at runners.toxiproxy.url, with each of runners.toxiproxy.proxies enabled and leading to a test host.';
    return [
      await checkThat({ id: 'toxiproxy-proxies', remedy }, async () => {
        const listed = await this.client.proxies(signal);
        const problems = names.flatMap(name => {
          const proxy = listed.get(name);
          if (!proxy) return `Toxiproxy has no proxy ${name}.`;
          if (!proxy.enabled) return `The proxy ${name} is disabled.`;
          return looksLikeProduction(proxy.upstream)
            ? `The proxy ${name} leads to ${proxy.upstream}, which looks like production.`
            : [];
        });
        if (problems.length > 0) throw new Error(problems.join(' '));
        return `Toxiproxy answers, with ${names.join(', ')} enabled.`;
      }),
    ];
  }

  private proxiesFor({ fault, target, dependency }: FaultRequest): string[] {
    const { id } = target.service;
    const carries = ({ from, to }: ProxiedPath) => {
      if (dependency) return from === id && to === dependency.service.id;
      return (fault.type === 'partition' ? from : to) === id;
    };
    return this.paths.filter(carries).map(({ name }) => name);
  }

  private whyNoProxy(request: FaultRequest): string | undefined {
    if (this.proxiesFor(request).length > 0) return undefined;
    const { fault, target, dependency } = request;
    const direction = fault.type === 'partition' || dependency ? 'from' : 'to';
    const calls = `calls ${direction} ${target.service.id}${
      dependency ? ` to ${dependency.service.id}` : ''
    }`;
    return `No proxy carries only the ${calls}. Route them through one, and list it under runners.toxiproxy.proxies.`;
  }
}
