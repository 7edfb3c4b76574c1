import {
  Measurement,
  Reading,
  Sample,
  StageMeasurements,
} from '@faultline/plugin-chaos-common';
import { DrillScope, sendsLoad } from './DrillScope';
import { formatFigure, formatShare } from './format';
import { LOAD_WINDOW_SECONDS } from './measureLoad';
import { usersOf } from './readings';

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

const QUEUE_LAG_MARGIN = 10;

/** Follows the samples after a fault until everything is back at its baseline, and stays there. */
export class RecoveryWatch {
  private healthySince?: number;
  private restarts?: number;
  private shortfalls: Shortfall[] = [
    { message: 'Nothing was measured.', missing: true },
  ];
  private recovered = false;

  constructor(
    private readonly scope: DrillScope,
    private readonly baseline: StageMeasurements,
    private readonly removedAt: number,
  ) {}

  /** Gives true once the system has recovered. */
  add(sample: Sample): boolean {
    const now = Date.parse(sample.at);
    const shortfalls = this.shortfallsIn(sample);
    this.restarts = sample.replicas?.restarts ?? this.restarts;
    if (shortfalls.length > 0) {
      this.shortfalls = shortfalls;
      this.healthySince = undefined;
      return false;
    }
    this.healthySince ??= now;
    // Until the next scrape, readings may still show the time before the fault did its harm.
    const trustedFrom = Math.max(
      this.healthySince,
      this.removedAt + this.scope.timing.lagSeconds * 1000,
    );
    this.recovered =
      now - trustedFrom >= this.scope.settings.recovery.holdSeconds * 1000;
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
      this.healthySince === undefined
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
      ...this.compare('the faulted path', sample.path, this.baseline.path),
      ...this.scope.watched.flatMap(({ service }) =>
        this.compare(
          service,
          sample.services[service],
          this.baseline.services[service],
        ),
      ),
    ];
  }

  private replicaShortfalls({ replicas }: Sample): Shortfall[] {
    const { service } = this.scope.experiment.target;
    if (!replicas)
      return [
        {
          message: `The replicas of ${service} could not be read.`,
          missing: true,
        },
      ];
    if (replicas.ready < Math.max(replicas.desired, 1))
      return [
        {
          message: `${replicas.ready} of ${replicas.desired} replicas of ${service} are ready.`,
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
    const { tolerance, errorMargin, latencyMarginMs } =
      this.scope.settings.recovery;
    const isAbove = (
      value: number | null | undefined,
      before: number | null | undefined,
      margin: number,
    ): boolean =>
      typeof value === 'number' &&
      typeof before === 'number' &&
      value > before + Math.max(before * tolerance, margin);
    const usualErrors = 1 - (usual.successRate ?? 1);
    return [
      now.requestRate === 0 &&
        usual.requestRate * this.scope.timing.windowSeconds >= 10 &&
        `No requests reach ${subject} any more.`,
      isAbove(now.errorRate, usualErrors, errorMargin) &&
        `The error rate for ${subject} is ${formatShare(
          now.errorRate!,
        )}, against ${formatShare(usualErrors)} before.`,
      isAbove(now.p95Ms, usual.p95Ms, latencyMarginMs) &&
        `The p95 latency for ${subject} is ${formatFigure(
          now.p95Ms!,
          'ms',
        )}, against ${formatFigure(usual.p95Ms!, 'ms')} before.`,
      isAbove(now.queueLag, usual.queueLag, QUEUE_LAG_MARGIN) &&
        `The queue lag of ${subject} is ${now.queueLag}, against ${usual.queueLag} before.`,
    ].flatMap(message => (message ? [{ message }] : []));
  }
}
