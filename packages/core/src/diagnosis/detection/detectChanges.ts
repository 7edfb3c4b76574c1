import { entryOf, logSumExp } from '../../math/numbers';
import { SeriesModel } from './SeriesModel';
import { WatchedSeries } from './watchedSeries';

/** The prior odds of a change at any one step. */
const LOG_HAZARD = Math.log(1 / 500);
/** An alarm needs a posterior of 95%. */
const LOG_ALARM_ODDS = Math.log(0.95 / 0.05);
/** The run lengths that are kept at each step. */
const KEPT_RUNS = 12;
/** What one series must show by itself to be called changed. */
const LOG_CHANGED_RATIO = Math.log(20);

export interface Change {
  /** When the detector was sure. */
  detectedAt: number;
  /** When it most probably began. */
  startedAt: number;
}

/** A stretch over which one series showed a change. */
export interface Excursion {
  series: WatchedSeries;
  startedAt: number;
  confirmedAt: number;
}

export interface Changes {
  alarms: Change[];
  /** The likeliest beginnings that did not reach an alarm, the likeliest first. */
  hints: number[];
  excursions: Excursion[];
}

/** The hypothesis that the present run began at one step. */
interface Run {
  startedAt: number;
  /** By series: the log likelihood ratio since then. */
  ratios: Float64Array;
  /** By series: its factor of the run's likelihood, as a logarithm. */
  factors: Float64Array;
  logLikelihood: number;
}

/** One series as the detector follows it. */
class Track {
  private readonly model: SeriesModel;
  /** Page's cumulative sum, which says where the present excursion began. */
  private sum = 0;
  private startedAt = 0;
  private isConfirmed = false;
  private isReported = false;

  constructor(
    private readonly series: WatchedSeries,
    private readonly excursions: Excursion[],
  ) {
    this.model = new SeriesModel(series);
  }

  /** The log likelihood ratio of a value, or 0 while the series is in a change that has been reported. */
  add(index: number): number {
    const { series } = this;
    const at = series.times[index];
    const ratio = this.model.add(at, series.values[index], series.surgeAt(at));
    if (this.sum === 0) this.startedAt = at;
    this.sum = Math.min(Math.max(0, this.sum + ratio), 2 * LOG_CHANGED_RATIO);
    if (this.sum === 0) this.isConfirmed = this.isReported = false;
    if (this.sum >= LOG_CHANGED_RATIO && !this.isConfirmed) {
      this.isConfirmed = true;
      this.excursions.push({
        series,
        startedAt: this.startedAt,
        confirmedAt: at,
      });
    }
    return this.isReported ? 0 : ratio;
  }

  markReported(): void {
    this.isReported = this.sum > 0;
  }
}

/** A service's percentiles, or its operations, move together: together they count for less than their number. */
function weightsOf(watched: WatchedSeries[]): number[] {
  const groupOf = ({ kind, role, service }: WatchedSeries): string =>
    `${kind} ${role} ${service}`;
  const groups = Map.groupBy(watched, groupOf);
  return watched.map(series => groups.get(groupOf(series))!.length ** -0.5);
}

/**
 * Bayesian online change-point detection (Adams and MacKay) over all series at once. A failure
 * moves few of many series, so at a change point each series changes only with a small prior
 * probability, and the rest go on as before. The verdict at each step rests on earlier values alone.
 */
export function detectChanges(watched: WatchedSeries[]): Changes {
  const alarms: Change[] = [];
  const excursions: Excursion[] = [];
  const hints = new Map<number, number>();
  const tracks = watched.map(series => new Track(series, excursions));
  const steps = new Map<number, number[]>();
  for (const [track, { times }] of watched.entries()) {
    times.forEach((at, index) =>
      entryOf(steps, at, () => []).push(track, index),
    );
  }
  const weights = weightsOf(watched);
  const changeShare = 1 / (watched.length + 1);
  const factorOf = (ratio: number): number =>
    ratio > 30
      ? ratio + Math.log(changeShare)
      : Math.log1p(changeShare * Math.expm1(ratio));

  let runs: Run[] = [];
  for (const at of Float64Array.from(steps.keys()).sort()) {
    runs.push({
      startedAt: at,
      ratios: new Float64Array(tracks.length),
      factors: new Float64Array(tracks.length),
      logLikelihood: 0,
    });
    const points = steps.get(at)!;
    for (let point = 0; point < points.length; point += 2) {
      const track = points[point];
      const ratio = tracks[track].add(points[point + 1]);
      for (const run of ratio ? runs : []) {
        const factor = factorOf((run.ratios[track] += ratio));
        run.logLikelihood += weights[track] * (factor - run.factors[track]);
        run.factors[track] = factor;
      }
    }
    runs = runs
      .sort(
        (a, b) =>
          b.logLikelihood - a.logLikelihood || b.startedAt - a.startedAt,
      )
      .slice(0, KEPT_RUNS);
    const { startedAt } = runs[0];
    const logOdds = LOG_HAZARD + logSumExp(runs.map(run => run.logLikelihood));
    if (logOdds < LOG_ALARM_ODDS) {
      hints.set(
        startedAt,
        Math.max(logOdds, hints.get(startedAt) ?? -Infinity),
      );
      continue;
    }
    alarms.push({ detectedAt: at, startedAt });
    hints.delete(startedAt);
    tracks.forEach(track => track.markReported());
    runs = [];
  }
  return {
    alarms,
    hints: [...hints].sort((a, b) => b[1] - a[1]).map(([at]) => at),
    excursions,
  };
}
