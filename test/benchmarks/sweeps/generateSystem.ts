import { Random, seededRandom } from '@faultline/core';
import { CallSpec, SystemSpec } from '@faultline/test-support';

/** What a route may take, and what each caller keeps for itself. */
const BUDGET_MS = 6000;
const SLACK_MS = 400;

export interface GeneratedSystem {
  spec: SystemSpec;
  entries: string[];
  /** Each as its kind and its edge, such as "no-timeout s1>s7". Any one of the alternatives counts. */
  planted: string[][];
}

class Generator {
  readonly spec: SystemSpec = {};
  readonly planted: string[][] = [];
  /** The services that can take further calls. `isHard`: nothing above it has a fallback. */
  private readonly hosts: {
    name: string;
    budgetMs: number;
    isHard: boolean;
  }[] = [];
  private readonly stores: string[] = [];
  private count = 0;

  constructor(private readonly random: Random) {}

  get size(): number {
    return this.count;
  }

  addEntry(): string {
    const name = this.service();
    this.hosts.push({ name, budgetMs: BUDGET_MS, isHard: true });
    return name;
  }

  /** A sound call: some look like a weakness, and none is one. */
  addSound(): void {
    const { name, budgetMs, isHard } = this.host(1000);
    const fallback = this.pick([undefined, 'value', 'value', 'omit'] as const);
    const timeoutMs = Math.round(
      (budgetMs - SLACK_MS) * (0.4 + 0.3 * this.random()),
    );
    const short = Math.min(500, (budgetMs - SLACK_MS) / 2);
    const sort = this.pick([
      'inner',
      'inner',
      'inner',
      'leaf',
      'store',
      'retry',
      'write',
      'backup',
    ]);
    const store =
      sort === 'store' && this.stores.find(each => !this.calls(name, each));
    const to = store || this.service();
    const call: CallSpec = {
      to,
      timeoutMs,
      fallback,
      cancels: this.random() < 0.3,
    };
    const retried = { timeoutMs: short, attempts: 2, backOffMs: 50 };
    if (sort === 'inner')
      this.hosts.push({
        name: to,
        budgetMs: timeoutMs,
        isHard: isHard && !fallback,
      });
    if (sort === 'store' && !store) this.stores.push(to);
    if (sort === 'retry') Object.assign(call, retried);
    if (sort === 'write')
      Object.assign(call, retried, { method: 'POST', idempotencyKey: 'same' });
    if (sort === 'backup')
      Object.assign(call, {
        timeoutMs: short,
        fallback: { to: this.service(), timeoutMs: short },
      });
    this.spec[name].push(call);
  }

  plantAll(): void {
    this.plantSharedDependency();
    this.plantInvertedTimeouts();
    this.plantRetryStorm();
    this.plantOnOneCall('repeated-write', {
      method: 'POST',
      attempts: 2,
      timeoutMs: 500,
      backOffMs: 50,
      idempotencyKey: this.pick([undefined, 'fresh'] as const),
    });
    this.plantOnOneCall('no-timeout', { timeoutMs: 0 });
  }

  private plantSharedDependency(): void {
    const { name } = this.host(2500, true);
    const [primary, backup, store] = [
      this.service(),
      this.service(),
      this.service(),
    ];
    this.spec[name].push({
      to: primary,
      timeoutMs: 1000,
      fallback: { to: backup, timeoutMs: 1000 },
    });
    for (const each of [primary, backup])
      this.spec[each].push({ to: store, timeoutMs: 600 });
    this.planted.push(
      [primary, backup].map(from => `shared-dependency ${from}>${store}`),
    );
  }

  private plantInvertedTimeouts(): void {
    const { name } = this.host(1400);
    const [middle, far] = [this.service(), this.service()];
    const cancels = this.random() < 0.5;
    this.spec[name].push({
      to: middle,
      timeoutMs: 800,
      fallback: this.pick([undefined, 'value'] as const),
    });
    this.spec[middle].push({
      to: far,
      timeoutMs: this.pick([1200, 2000, 3000]),
      cancels,
      fallback: cancels ? 'value' : this.pick([undefined, 'value'] as const),
    });
    this.planted.push([`inverted-timeouts ${name}>${middle}`]);
  }

  private plantRetryStorm(): void {
    if (this.random() < 0.3) {
      this.plantOnOneCall(
        'retry-storm',
        { attempts: this.pick([4, 5, 6]), timeoutMs: 350 },
        2500,
      );
      return;
    }
    const { name } = this.host(BUDGET_MS);
    const [middle, far] = [this.service(), this.service()];
    const backOffMs = this.pick([0, 30]);
    this.spec[name].push({
      to: middle,
      timeoutMs: 1700,
      attempts: this.pick([2, 3]),
      backOffMs,
      fallback: 'value',
    });
    this.spec[middle].push({
      to: far,
      timeoutMs: 400,
      attempts: this.pick([2, 3]),
      backOffMs,
    });
    this.planted.push([`retry-storm ${middle}>${far}`]);
  }

  private plantOnOneCall(
    kind: string,
    call: Omit<CallSpec, 'to'>,
    needsMs = 1500,
  ): void {
    const { name } = this.host(needsMs);
    const to = this.service();
    this.spec[name].push({
      ...call,
      to,
      fallback: this.pick([undefined, 'value'] as const),
    });
    this.planted.push([`${kind} ${name}>${to}`]);
  }

  private calls(from: string, to: string): boolean {
    return this.spec[from].some(call => call.to === to);
  }

  private host(
    needsMs: number,
    mustBeHard = false,
  ): (typeof this.hosts)[number] {
    return this.pick(
      this.hosts.filter(
        each => each.budgetMs >= needsMs && (each.isHard || !mustBeHard),
      ),
    );
  }

  private service(): string {
    const name = `s${this.count++}`;
    this.spec[name] = [];
    return name;
  }

  private pick<T>(items: readonly T[]): T {
    return items[Math.floor(this.random() * items.length)];
  }
}

/** The five weaknesses take this many services at most. */
const PLANTED_SERVICES = 9;

export function generateSystem(
  seed: number,
  services: number,
): GeneratedSystem {
  const generator = new Generator(seededRandom(seed));
  const entries = Array.from({ length: Math.ceil(services / 20) }, () =>
    generator.addEntry(),
  );
  while (generator.size < services - PLANTED_SERVICES - 1) generator.addSound();
  generator.plantAll();
  return { spec: generator.spec, entries, planted: generator.planted };
}
