import { Clock } from '@faultline/connectors';
import { Deployment, LoadTick, Reading } from '@faultline/plugin-chaos-common';
import type { DIALECTS } from './MetricsPages';

export type Failure = 'ok' | 'throws' | 'hangs';

export const SIGNAL_WINDOW_MS = 2000;
const USUAL_LATENCY_MS = 20;

/** A system in which web calls checkout, and checkout calls payment and stock. It knows the truth about its faults. */
export class World {
  /** What the fault does to users while it has an effect. */
  harm = { errorRate: 0, latencyMs: 0 };
  /** Error rates that a test forces on single services. */
  readonly errorRates: Record<string, number> = {};
  /** The rate at which calls cross from checkout to payment, where it is not the users' rate. */
  pathRate?: number;
  usersRate = 20;
  /** Other people's requests to a route of web that the drill's load never takes, and what the fault does to them. */
  purchases: {
    rate: number;
    errorRate: number;
    latencyMs?: number;
    hangs?: boolean;
    /** The route label holds each request's own path. */
    hasSlugs?: boolean;
  } = { rate: 0, errorRate: 0 };
  /** Services whose counters see their health checks and nothing else. */
  uncounted: string[] = [];
  /** With it, the services serve metrics pages to the real source. Without, a source gives finished readings. */
  dialect?: keyof typeof DIALECTS;
  target: Partial<Deployment> & { ready: number; restarts: number } = {
    ready: 2,
    restarts: 0,
  };
  /** Of checkout. */
  affectedReplicas = ['checkout-0'];
  /**
   * For a drill of several steps, whose faults are known by their callees: harm comes while all of
   * these have an effect, and a fault shows only on the calls to its own callee.
   */
  harmNeeds?: string[];
  /** The callee that gets calls only while those to payment meet a fault. */
  fallback?: string;
  /** How the injection of one step goes, by its callee. */
  readonly injectionOn: Record<string, World['injection']> = {};

  injection:
    | Failure
    | 'lost-reply'
    | 'lands-late'
    | 'no-effect'
    | 'never-active'
    | 'slow' = 'ok';
  removal: Failure | 'held' | 'effect-stays' = 'ok';
  admission: Failure = 'ok';
  observation: Failure = 'ok';
  cluster: Failure = 'ok';
  signals: Failure | 'empty' | 'nan' | 'infinite' | 'stale' = 'ok';
  load: 'ok' | 'throws' | 'dead' = 'ok';

  /** What the runner counts, by the far end of the faulted calls. */
  readonly hitsOn: Record<string, number | undefined> = {};

  /** The drills whose fault object exists. */
  readonly faults = new Set<string>();
  readonly loads = new Set<string>();
  readonly injections: {
    drillId: string;
    at: number;
    callee?: string;
    deadline?: string;
  }[] = [];
  readonly effects: {
    start: number;
    end: number;
    drillId?: string;
    callee?: string;
  }[] = [];
  mostFaultsAtOnce = 0;
  private readonly onInjection: (() => void)[] = [];

  constructor(readonly clock: Clock) {}

  get hasEffect(): boolean {
    return this.effects.some(effect => effect.end === Infinity);
  }

  /** Does something a while after injection is attempted. */
  afterInjection(seconds: number, action: () => void): void {
    this.onInjection.push(() => this.clock.after(seconds * 1000, action));
  }

  attemptInjection(drillId: string, callee: string, deadline: string): void {
    this.injections.push({ drillId, at: this.clock.now(), callee, deadline });
    this.onInjection.splice(0).forEach(schedule => schedule());
  }

  injectionOf(callee = ''): World['injection'] {
    return this.injectionOn[callee] ?? this.injection;
  }

  createFault(drillId: string, callee?: string): void {
    this.faults.add(drillId);
    this.mostFaultsAtOnce = Math.max(this.mostFaultsAtOnce, this.faults.size);
    if (!['no-effect', 'never-active'].includes(this.injectionOf(callee)))
      this.effects.push({
        start: this.clock.now(),
        end: Infinity,
        drillId,
        callee,
      });
  }

  deleteFault(drillId: string, { keepEffect = false } = {}): void {
    if (!this.faults.delete(drillId) || keepEffect) return;
    for (const effect of this.effects)
      if (effect.drillId === drillId)
        effect.end = Math.min(effect.end, this.clock.now());
  }

  deploymentOf(service: string): Deployment {
    const { ready, restarts, ...overrides } =
      service === 'checkout' ? this.target : { ready: 2, restarts: 0 };
    return {
      service,
      namespace: 'shop',
      kind: 'Deployment',
      name: service,
      owner: 'team-a',
      desiredReplicas: 2,
      replicas: [0, 1].map(index => ({
        name: `${service}-${index}`,
        ready: index < ready,
        restarts: index === 0 ? restarts : 0,
        node: `node-${index}`,
        zone: `zone-${index}`,
      })),
      rolloutInProgress: false,
      hosts: [service],
      traits: {},
      ...overrides,
    };
  }

  tick(end: number, durationMs: number): LoadTick {
    const share = this.faultedShare(end - durationMs, end);
    const sent = Math.round((this.usersRate * durationMs) / 1000);
    const failed = Math.round(
      sent * (this.errorRates.web ?? this.harm.errorRate * share),
    );
    const latency = USUAL_LATENCY_MS + (share > 0 ? this.harm.latencyMs : 0);
    return {
      at: end,
      durationMs,
      sent,
      succeeded: sent - failed,
      failed,
      latenciesMs: Array(sent).fill(latency),
      failures: failed ? { 'HTTP 503': failed } : {},
    };
  }

  /** `path` is the callers' view of their calls to `callee`. */
  reading(of: string, callee?: string): Reading | null {
    const now = this.clock.now();
    const share = this.faultedShare(now - SIGNAL_WINDOW_MS, now, callee);
    const isCaller = of === 'web' || of === 'checkout';
    const latency =
      USUAL_LATENCY_MS + (isCaller && share > 0 ? this.harm.latencyMs : 0);
    const pathRate =
      callee && callee === this.fallback
        ? this.usersRate *
          this.faultedShare(now - SIGNAL_WINDOW_MS, now, 'payment')
        : this.pathRate ?? this.usersRate;
    const honest = {
      requestRate: of === 'path' ? pathRate : this.usersRate,
      errorRate:
        this.errorRates[of] ??
        share * (of === 'path' ? 1 : Number(isCaller) * this.harm.errorRate),
      p95Ms: latency,
      p99Ms: latency,
      ageSeconds: 0,
    };
    if (this.signals === 'empty') return null;
    const lies: Record<string, Partial<Reading>> = {
      nan: { errorRate: NaN },
      infinite: { requestRate: Infinity },
      stale: { ageSeconds: 120 },
    };
    return { ...honest, ...lies[this.signals] };
  }

  /** The share of a time for which calls to `callee` met a fault or, without one, for which there was harm. */
  faultedShare(start: number, end: number, callee?: string): number {
    const overlap = (
      effects: ({ start: number; end: number } | undefined)[],
    ): number => {
      const from = Math.max(start, ...effects.map(each => each?.start ?? end));
      const until = Math.min(end, ...effects.map(each => each?.end ?? end));
      return Math.max(0, until - from) / (end - start);
    };
    if (!this.harmNeeds)
      return Math.min(
        1,
        this.effects.reduce((sum, effect) => sum + overlap([effect]), 0),
      );
    const callees = callee ? [callee] : this.harmNeeds;
    return overlap(
      callees.map(id => this.effects.find(effect => effect.callee === id)),
    );
  }
}
