import { run } from '../run';

// `arriving` and `leaving` see packets before a mesh or a proxy of ours redirects them; `delivered` and `sent`, after.
const HOOKS = {
  arriving: 'filter hook prerouting priority -150',
  leaving: 'filter hook output priority -150',
  divert_arriving: 'nat hook prerouting priority -110',
  divert_leaving: 'nat hook output priority -110',
  delivered: 'filter hook input priority 0',
  sent: 'filter hook output priority 0',
};

export type Rule = [chain: keyof typeof HOOKS, text: string];

/** In a rule, counts a packet as having met the fault. */
export const HIT = 'counter name hits';

interface Listing {
  nftables: {
    table?: { name: string };
    set?: { name: string; elem?: unknown[] };
    counter?: { packets: number };
    rule?: object;
  }[];
}

async function list(...what: string[]): Promise<Listing['nftables']> {
  return (JSON.parse(await run('nft', ['--json', 'list', ...what])) as Listing)
    .nftables;
}

/**
 * One nftables table in the pod. Each chain begins with a look at a set whose elements the kernel
 * expires, so the rules stop acting on time even if this process is dead.
 */
export class Firewall {
  readonly name: string;
  readonly #table: string;
  readonly #chains = new Set<string>();

  constructor(container: string) {
    this.name = container.replace(/\W/g, '_');
    this.#table = `inet ${this.name}`;
  }

  async create(endsAt: number): Promise<void> {
    await this.#apply([
      `add table ${this.#table}`,
      `add counter ${this.#table} hits`,
      `add set ${this.#table} live { type nf_proto; flags timeout; }`,
      this.#liveUntil(endsAt),
    ]);
  }

  async extend(endsAt: number): Promise<void> {
    await this.#apply([
      `flush set ${this.#table} live`,
      this.#liveUntil(endsAt),
    ]);
  }

  async add(rules: Rule[]): Promise<void> {
    const commands: string[] = [];
    for (const [chain, text] of rules) {
      if (!this.#chains.has(chain)) {
        this.#chains.add(chain);
        commands.push(
          `add chain ${this.#table} ${chain} { type ${HOOKS[chain]}; }`,
          `add rule ${this.#table} ${chain} meta nfproto != @live accept`,
        );
      }
      commands.push(`add rule ${this.#table} ${chain} ${text}`);
    }
    await this.#apply(commands);
  }

  /** Throws unless the kernel is applying the rules. */
  async read(): Promise<{ packets: number }> {
    const objects = await list('table', 'inet', this.name);
    const isLive = objects.some(
      ({ set }) => set?.name === 'live' && set.elem?.length,
    );
    if (!isLive || !objects.some(({ rule }) => rule))
      throw new Error(
        `The rules of the nftables table ${this.name} no longer apply.`,
      );
    return {
      packets: objects.find(({ counter }) => counter)!.counter!.packets,
    };
  }

  /** Stops the rules, but keeps translating the connections that were redirected. */
  async disarm(): Promise<void> {
    await this.#apply([`flush set ${this.#table} live`]);
  }

  async delete(): Promise<void> {
    await this.#apply([
      `add table ${this.#table}`,
      `delete table ${this.#table}`,
    ]);
    if ((await list('tables')).some(({ table }) => table?.name === this.name))
      throw new Error(`The nftables table ${this.name} is still there.`);
  }

  #liveUntil(endsAt: number): string {
    const timeout = `timeout ${Math.max(1, Math.round(endsAt - Date.now()))}ms`;
    return `add element ${
      this.#table
    } live { ipv4 ${timeout}, ipv6 ${timeout} }`;
  }

  async #apply(commands: string[]): Promise<void> {
    // One transaction. Linux bounds the length of each argument, so each command is its own.
    if (commands.length > 0)
      await run(
        'nft',
        commands.map(command => `${command};`),
      );
  }
}
