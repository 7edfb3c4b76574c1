import { readFile } from 'node:fs/promises';
import {
  Destination,
  EdgeScope,
  ENDPOINTS_FILE,
  NetworkFault,
  Scope,
} from '../../../../src/runners/api/protocol';
import { Injection, Proof } from '../Injection';
import { run } from '../run';
import { DelayProxy } from './DelayProxy';
import { dnsRules, isolationRules, podFailureRules } from './dropRules';
import { ErrorProxy } from './ErrorProxy';
import { FaultProxy } from './FaultProxy';
import { Firewall } from './Firewall';
import { dropping, Mechanism, proxying, queueing } from './mechanisms';
import { Netem } from './Netem';
import {
  closeConnectionsTo,
  closeOutboundConnections,
  defaultRoutes,
  findNodeAddresses,
  listeningPorts,
  resolveDestinations,
} from './podNetwork';

const LOOK_UP_INTERVAL_MS = 2000;

async function podNetem(): Promise<Netem> {
  const [route] = await defaultRoutes();
  return new Netem(route?.dev ?? 'eth0', run);
}

/** Every fault that is done in the pod's network. */
export class NetworkInjection implements Injection {
  readonly #firewall: Firewall;
  readonly #covered = new Set<string>();
  #proxy?: FaultProxy;
  #netem?: Netem;
  #lookUps?: NodeJS.Timeout;
  #started = false;
  /** Covers the addresses that the dependency has gained. */
  #catchUp?: () => Promise<void>;

  constructor(
    name: string,
    private readonly fault: NetworkFault,
    private readonly scope: Scope,
  ) {
    this.#firewall = new Firewall(name);
  }

  async start(endsAt: number): Promise<void> {
    const { fault, scope } = this;
    this.#started = true;
    await this.#firewall.create(endsAt);
    if (fault.type === 'pod-failure')
      await this.#firewall.add(podFailureRules());
    else if (fault.type === 'dns-failure') await this.#breakDns();
    else if (scope.calls === 'outbound')
      await this.#firewall.add(isolationRules(await listeningPorts()));
    else if (scope.calls === 'edge')
      await this.#coverEdge(scope, await this.#mechanism());
    else
      await (
        await this.#mechanism()
      ).coverInbound(scope, await findNodeAddresses());
  }

  async prove(): Promise<Proof> {
    await this.#catchUp?.();
    const { packets } = await this.#firewall.read();
    const table = `the nftables table ${this.#firewall.name}`;
    if (this.#proxy) {
      const { description, hits } = this.#proxy;
      return {
        evidence: `${description}, behind ${table}, and has done so ${hits} times.`,
        hits,
      };
    }
    if (this.#netem && !(await this.#netem.isPresent()))
      throw new Error('The netem queue is gone.');
    const action = this.#netem ? 'sent to netem' : 'stopped';
    return {
      evidence: `The kernel applies ${table}, which has ${action} ${packets} packets.`,
      hits: packets,
    };
  }

  async stop(): Promise<string> {
    clearInterval(this.#lookUps);
    if (this.#proxy) {
      await this.#firewall.disarm().catch(() => {}); // Deleting the table is what counts.
      await this.#proxy.drain();
    }
    await this.#firewall.delete();
    const isCleaningForAnother =
      !this.#started && this.fault.type === 'latency';
    await (isCleaningForAnother ? await podNetem() : this.#netem)?.remove();
    return `The kernel no longer lists the nftables table ${
      this.#firewall.name
    }.`;
  }

  async #mechanism(): Promise<Mechanism> {
    const { fault, scope } = this;
    const metricsPath =
      scope.calls === 'inbound' ? scope.metricsPath : undefined;
    if (fault.type === 'latency') {
      const netem = await podNetem();
      if (await netem.tryToAdd(fault)) {
        this.#netem = netem;
        return queueing(this.#firewall);
      }
      this.#proxy = new DelayProxy(fault, metricsPath);
    } else if (fault.type === 'http-error') {
      this.#proxy = new ErrorProxy(fault, metricsPath);
    }
    return this.#proxy
      ? proxying(this.#firewall, this.#proxy)
      : dropping(this.#firewall, fault);
  }

  async #coverEdge(
    { destinations }: EdgeScope,
    mechanism: Mechanism,
  ): Promise<void> {
    let latest = await resolveDestinations(destinations);
    if (latest.length === 0)
      throw new Error(
        `The pod cannot look up ${destinations[0].host}. Check the dependency's faultline/host annotation.`,
      );
    this.#catchUp = async () => {
      const told: Destination[] = JSON.parse(
        await readFile(ENDPOINTS_FILE, 'utf8').catch(() => '[]'),
      );
      const fresh = [...latest, ...told].filter(destination =>
        this.#isNew(destination),
      );
      if (fresh.length > 0) await mechanism.cover(fresh);
    };
    await this.#catchUp();
    // Apart from the proofs, so that a slow name server cannot hold up the fault's end.
    this.#lookUps = setInterval(async () => {
      latest = await resolveDestinations(destinations);
    }, LOOK_UP_INTERVAL_MS);
  }

  #isNew({ host, port }: Destination): boolean {
    const key = `${host} ${port}`;
    return !this.#covered.has(key) && Boolean(this.#covered.add(key));
  }

  /** An open connection needs no look-up, so those that would hide the fault are closed. */
  async #breakDns(): Promise<void> {
    if (this.scope.calls !== 'edge') {
      await this.#firewall.add(dnsRules());
      await closeOutboundConnections();
      return;
    }
    const destinations = await resolveDestinations(this.scope.destinations);
    await this.#firewall.add(dnsRules(this.scope));
    if (destinations.length > 0) await closeConnectionsTo(destinations);
  }
}
