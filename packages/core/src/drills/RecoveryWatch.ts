import {
  Measurement,
  Reading,
  Sample,
  StageMeasurements,
} from '@faultline/plugin-chaos-common';
import { isBeyondChance, LEAST_FAILURES } from '../signals/chance';
import { DrillScope, isWatchable, replicasOwed, sendsLoad } from './DrillScope';
import { formatPercentile, formatShare } from '../text/format';
import { Backlog, BACKLOG_MARGIN } from './Backlog';
import { LOAD_WINDOW_SECONDS } from './measureLoad';
import { recentTraffic, Recording, StageTraffic } from './measureStage';
import { usersOf } from './readings';
import { Traffic } from './Traffic';

interface Shortfall {
  message: string;
  /** Unknown, as opposed to known to be bad. */
  missing?: boolean;
}

export interface Recovery {
  recovered: boolean;
  seconds: number | null;
  outstanding: string[];
  /** Whether all that is outstanding is missing data. */
  onlyMissing: boolean;
}

/** Twice what a p95 leaves over, since the baseline's p95 is itself only a sample's. */
const SLOW_SHARE = 0.1;

/** Follows the samples after a fault until everything is back at its baseline, and stays there. */
export class RecoveryWatch {
  private healthySince?: number;
  /** The errors or the latency of the last hold were last too high then. */
  private troubledAt = 0;
  private restarts?: number;
  private shortfalls: Shortfall[] = [
    { message: 'Nothing was measured.', missing: true },
  ];
  private isTroubled = false;
  private recovered = false;
  private readonly backlog?: Backlog;

  constructor(
    private readonly scope: DrillScope,
    private readonly baseline: StageMeasurements,
    private readonly removedAt: number,
    private readonly recording: Recording,
  ) {
    this.backlog = Backlog.of(recording.samples, scope);
  }

  /** Gives true once the system has recovered. */
  add(sample: Sample): boolean {
    const now = Date.parse(sample.at);
    const shortfalls = this.shortfallsIn(sample);
    this.restarts = sample.replicas?.restarts ?? this.restarts;
    const holdMs = this.scope.settings.recovery.holdSeconds * 1000;
    const lasting = this.lastingShortfalls(now);
    if (lasting.some(({ missing }) => !missing)) this.troubledAt = now;
    this.healthySince =
      shortfalls.length > 0 ? undefined : this.healthySince ?? now;
    this.isTroubled = lasting.length > 0;
    if (shortfalls.length + lasting.length > 0) {
      this.shortfalls = [...shortfalls, ...lasting];
      return false;
    }
    this.recovered = now - this.healthySince! >= holdMs;
    if (this.recovered)
      this.healthySince = Math.max(
        this.healthySince!,
        this.troubledAt - holdMs,
      );
    return this.recovered;
  }

  result(): Recovery {
    if (this.recovered) {
      return {
        recovered: true,
        seconds: Math.max(
          0,
          Math.round((this.healthySince! - this.removedAt) / 100) / 10,
        ),
        outstanding: [],
        onlyMissing: false,
      };
    }
    const unsteady =
      this.healthySince === undefined || this.isTroubled
        ? []
        : ['It was healthy at the end, but not yet for long enough.'];
    return {
      recovered: false,
      seconds: null,
      outstanding: [
        ...this.shortfalls.map(({ message }) => message),
        ...unsteady,
      ],
      onlyMissing: this.shortfalls.every(({ missing }) => missing),
    };
  }

  private shortfallsIn(sample: Sample): Shortfall[] {
    const users = usersOf(sample, this.scope);
    return [
      ...this.replicaShortfalls(sample),
      ...this.compare('users', users, this.baseline.users),
      ...this.rateShortfalls(users),
      ...(this.backlog?.shortfallsIn(sample) ?? []),
      ...this.compare('the faulted path', sample.path, this.baseline.path),
      ...this.scope.watched
        .filter(
          member =>
            isWatchable(member) ||
            this.baseline.services[member.service]?.queueLag !== undefined,
        )
        .flatMap(({ service }) =>
          this.compare(
            service,
            sample.services[service],
            this.baseline.services[service],
          ),
        ),
    ];
  }

  private replicaShortfalls({ replicas }: Sample): Shortfall[] {
    const { service } = this.scope.step.target;
    if (!replicas)
      return [
        {
          message: `The replicas of ${service} could not be read.`,
          missing: true,
        },
      ];
    if (replicas.ready < Math.max(replicasOwed(replicas, this.scope), 1))
      return [
        {
          message: `${replicas.ready} of ${replicas.desired} replicas of ${service} are ready.`,
        },
      ];
    if (replicas.unready?.length)
      return [
        {
          message: `Of the replicas that ${service} had, these are not ready: ${replicas.unready.join(
            ', ',
          )}.`,
        },
      ];
    return replicas.restarts > (this.restarts ?? Infinity)
      ? [{ message: `A replica of ${service} restarted again.` }]
      : [];
  }

  private rateShortfalls(users: Reading | null): Shortfall[] {
    const usual = this.baseline.users?.requestRate;
    if (!users || !usual) return [];
    const windowSeconds = sendsLoad(this.scope.experiment)
      ? LOAD_WINDOW_SECONDS
      : this.scope.timing.windowSeconds;
    // A count over a short window varies by about its square root.
    const least =
      usual * (1 - this.scope.settings.recovery.tolerance) -
      Math.sqrt(usual / windowSeconds);
    return users.requestRate > 0 && users.requestRate >= least
      ? []
      : [
          {
            message: `Users complete ${users.requestRate.toFixed(
              1,
            )} requests a second, against ${usual.toFixed(1)} before.`,
          },
        ];
  }

  private compare(
    subject: string,
    now: Reading | null | undefined,
    usual: Measurement | null | undefined,
  ): Shortfall[] {
    if (!usual) return [];
    if (!now)
      return [
        { message: `There are no signals for ${subject}.`, missing: true },
      ];
    const usualLag =
      subject === this.backlog?.source ? Infinity : usual.queueLag ?? Infinity;
    const { tolerance } = this.scope.settings.recovery;
    return [
      now.requestRate === 0 &&
        usual.requestRate * this.scope.timing.windowSeconds >= 10 &&
        `No requests reach ${subject} any more.`,
      (now.queueLag ?? 0) >
        usualLag + Math.max(usualLag * tolerance, BACKLOG_MARGIN) &&
        `The queue lag of ${subject} is ${now.queueLag}, against ${usual.queueLag} before.`,
    ].flatMap(message => (message ? [{ message }] : []));
  }

  /** Errors and latency are judged over the whole hold: any one second of it is mostly chance. */
  private lastingShortfalls(now: number): Shortfall[] {
    const { scope, baseline } = this;
    const recent = recentTraffic(
      this.recording,
      { start: this.removedAt, end: now },
      Math.max(scope.settings.recovery.holdSeconds, 1),
      scope,
    );
    return [
      ...this.compareCounts('users', recent.users, baseline.users),
      ...this.compareCounts('the faulted path', recent.path, baseline.path),
      ...this.calleeShortfalls(recent),
      ...scope.watched
        .filter(isWatchable)
        .flatMap(({ service }) =>
          this.compareCounts(
            service,
            recent.services[service],
            baseline.services[service],
          ),
        ),
    ];
  }

  /** Where no caller counts its calls, a cut that stays behind a fallback shows only at the callee. */
  private calleeShortfalls({ services }: StageTraffic): Shortfall[] {
    const { dependency = '' } = this.scope.step.target;
    const [now, usual] = [
      services[dependency],
      this.baseline.services[dependency]?.requestRate,
    ];
    if (!now?.countedOver || !usual) return [];
    const expected =
      (usual * (now.countedOver.end - now.countedOver.start)) / 1000;
    const missing = expected * (1 - now.requestRate / usual);
    return missing > Math.max(3 * Math.sqrt(expected), expected / 4)
      ? [
          {
            message: `${dependency} gets ${now.requestRate.toFixed(
              1,
            )} requests a second, against ${usual.toFixed(1)} before.`,
          },
        ]
      : [];
  }

  private compareCounts(
    subject: string,
    now: Traffic | null,
    usual: Measurement | null | undefined,
  ): Shortfall[] {
    if (!usual) return [];
    if (!now)
      return [
        {
          message: `Nothing has been counted for ${subject} since the fault.`,
          missing: true,
        },
      ];
    const { tolerance, errorMargin, latencyMarginMs } =
      this.scope.settings.recovery;
    const { requests, failures, latencies } = now;
    const usualErrors = 1 - (usual.successRate ?? 1);
    const mostFailures =
      requests *
        (usualErrors + Math.max(usualErrors * tolerance, errorMargin)) +
      2 * Math.sqrt(requests * usualErrors);
    const usualMs =
      (usual.p95Range ? usual.p95Range.atMostMs : usual.p95Ms) ?? Infinity;
    const slow = latencies.slowerThan(
      usualMs + Math.max(usualMs * tolerance, latencyMarginMs),
    );
    const p95 = latencies.percentile(0.95);
    return [
      Math.round(failures) >= LEAST_FAILURES &&
        failures > mostFailures &&
        `The error rate for ${subject} is ${formatShare(
          failures / requests,
        )}, against ${formatShare(usualErrors)} before.`,
      isBeyondChance(slow, requests, SLOW_SHARE) &&
        `The p95 latency for ${subject} is ${formatPercentile(
          p95.ms,
          p95.range,
        )}, against ${formatPercentile(usual.p95Ms, usual.p95Range)} before.`,
    ].flatMap(message => (message ? [{ message }] : []));
  }
}
