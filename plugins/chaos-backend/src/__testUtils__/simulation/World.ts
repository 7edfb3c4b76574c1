import { Clock } from '@faultline/connectors';
import { Deployment, LoadTick, Reading } from '@faultline/plugin-chaos-common';
import type { DIALECTS } from './MetricsPages';

export type Failure = 'ok' | 'throws' | 'hangs';

export const SIGNAL_WINDOW_MS = 2000;
const USUAL_LATENCY_MS = 20;

/** A system in which web calls checkout, and checkout calls payment and stock. It knows the truth about its fault. */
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
  affectedReplicas = ['checkout-0'];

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

  /** The drills whose fault object exists. */
  readonly faults = new Set<string>();
  readonly loads = new Set<string>();
  readonly injections: { drillId: string; at: number }[] = [];
  readonly effects: { start: number; end: number }[] = [];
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

  attemptInjection(drillId: string): void {
    this.injections.push({ drillId, at: this.clock.now() });
    this.onInjection.splice(0).forEach(schedule => schedule());
  }

  createFault(drillId: string): void {
    this.faults.add(drillId);
    this.mostFaultsAtOnce = Math.max(this.mostFaultsAtOnce, this.faults.size);
    if (this.injection !== 'no-effect' && this.injection !== 'never-active')
      this.effects.push({ start: this.clock.now(), end: Infinity });
  }

  deleteFault(drillId: string, { keepEffect = false } = {}): void {
    if (!this.faults.delete(drillId) || keepEffect) return;
    for (const effect of this.effects)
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

  /** `path` is checkout's view of its calls to payment. */
  reading(of: string): Reading | null {
    const now = this.clock.now();
    const share = this.faultedShare(now - SIGNAL_WINDOW_MS, now);
    const isCaller = of === 'web' || of === 'checkout';
    const latency =
      USUAL_LATENCY_MS + (isCaller && share > 0 ? this.harm.latencyMs : 0);
    const honest = {
      requestRate:
        of === 'path' ? this.pathRate ?? this.usersRate : this.usersRate,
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

  faultedShare(start: number, end: number): number {
    const overlap = this.effects.reduce(
      (sum, effect) =>
        sum +
        Math.max(0, Math.min(end, effect.end) - Math.max(start, effect.start)),
      0,
    );
    return Math.min(1, overlap / (end - start));
  }
}
