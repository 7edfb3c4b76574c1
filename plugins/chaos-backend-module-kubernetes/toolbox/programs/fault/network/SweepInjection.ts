import { isIPv6 } from 'node:net';
import { proxyCommandSchema } from '@faultline/plugin-chaos-common';
import {
  EdgeProxy,
  Listener,
  MarkedCalls,
  serveControl,
} from '@faultline/proxy';
import { Destination, SweepSpec } from '../../../../src/runners/api/protocol';
import { Injection, Proof } from '../Injection';
import { Firewall } from './Firewall';
import { divert } from './mechanisms';
import { closeIdlyTo, resolveDestinations } from './podNetwork';

/** The redirect lasts this long past each proof, so that calls flow again soon if this process is killed. */
const LEASE_MS = 10_000;
const DRAIN_MS = 3000;

/** A proxy on each of the pod's edges, which faults marked calls only. */
export class SweepInjection implements Injection {
  readonly #firewall: Firewall;
  readonly #marked = new MarkedCalls();
  readonly #proxies: EdgeProxy[] = [];
  #control?: Listener;
  #endsAt = 0;

  constructor(container: string, private readonly spec: SweepSpec) {
    this.#firewall = new Firewall(container);
  }

  async start(endsAt: number): Promise<void> {
    const { destinations, control } = this.spec;
    this.#endsAt = endsAt;
    this.#control = await serveControl(
      { host: '127.0.0.1', ...control },
      async ({ body }) => this.#marked.command(await body(proxyCommandSchema)),
    );
    const edges = new Map<string, Destination & { to: string }>();
    for (const [to, named] of Object.entries(destinations))
      for (const each of await resolveDestinations(named))
        edges.set(`${each.host} ${each.port}`, { ...each, to });
    if (edges.size === 0)
      throw new Error('The pod cannot look up any of its dependencies.');
    await this.#firewall.create(this.#lease);
    await divert(
      this.#firewall,
      [...edges.values()],
      ({ to, ...upstream }) => this.#listen(to, upstream),
      closeIdlyTo,
    );
  }

  async prove(): Promise<Proof> {
    await this.#firewall.read();
    await this.#firewall.extend(this.#lease);
    return {
      evidence: `The kernel sends the pod's calls through ${
        this.#proxies.length
      } proxies.`,
      hits: this.#marked.hits,
    };
  }

  async stop(): Promise<string> {
    this.#marked.end();
    await this.#control?.close();
    // New connections go straight again, while the proxies finish the calls that they have.
    await this.#firewall.disarm().catch(() => {});
    await Promise.all(this.#proxies.map(proxy => proxy.close(DRAIN_MS)));
    await this.#firewall.delete();
    return `The kernel no longer lists the nftables table ${
      this.#firewall.name
    }.`;
  }

  get #lease(): number {
    return Math.min(this.#endsAt, Date.now() + LEASE_MS);
  }

  async #listen(to: string, upstream: Destination): Promise<number> {
    const proxy = await EdgeProxy.listen(
      { host: isIPv6(upstream.host) ? '::1' : '127.0.0.1', port: 0 },
      {
        call: exchange => this.#marked.serve(to, exchange, upstream),
        upstream: () => upstream,
        opaque: () => this.#marked.noteOpaque(to),
      },
    );
    this.#proxies.push(proxy);
    return proxy.port;
  }
}
