import { HarmSeries } from '../asHarm';
import { countBelow, quantileOf } from '../../math/numbers';

const WARM_UP_POINTS = 3;
const REMEMBERED_POINTS = 300;
/** On the logarithmic scale: no series is taken to be steadier than about a quarter of its level. */
const MIN_SPREAD = 0.25;
/** How far above the expected value an abnormal one may lie, on that scale. */
const ABNORMAL_RANGE = 5;
/** The share of a changed series' values that are abnormal. */
const ABNORMAL_SHARE = 0.8;
/** Values closer together than this are taken to repeat one another. */
const GLITCH_SECONDS = 3;
/** How many values the prior share of outliers counts for. */
const PRIOR_POINTS = 20;
const MAX_OUTLIERS_IN_A_ROW = 3;
/** Before any data, harm is expected to grow with the square root of the rate. */
const PRIOR_SLOPE = { mean: 0.5, spread: 0.5 };
/** A system that coped with one rate may saturate at the next, so this doubt never goes away. */
const LASTING_SLOPE_SPREAD = 0.25;

/** Latency has outliers without any fault. Errors and lost replicas seldom do. */
function priorOutlierShare({ role }: HarmSeries): number {
  return role === 'errors' || role === 'readiness' ? 0.001 : 0.05;
}

/**
 * Predicts one series from its own past and the rate: log(value) = level + slope × log(rate / usual rate).
 * It only ever knows the values that it has been given.
 */
export class SeriesModel {
  private readonly normal: number[] = [];
  private readonly slope = {
    precision: PRIOR_SLOPE.spread ** -2,
    weighted: PRIOR_SLOPE.mean * PRIOR_SLOPE.spread ** -2,
  };
  private outliers = 0;
  /** The abnormal values since the last normal one. */
  private excursion: number[] = [];
  private seen = 0;
  private lastAt = -Infinity;
  private shortestStep = Infinity;

  constructor(private readonly series: HarmSeries) {}

  /**
   * Takes the next value, and gives the log likelihood ratio of "this series has changed" against
   * "it has not". `surge` is log(rate / usual rate), and never negative.
   */
  add(at: number, value: number, surge: number): number {
    const { normal, series, slope } = this;
    this.shortestStep = Math.min(this.shortestStep, at - this.lastAt);
    this.lastAt = at;
    if (normal.length < WARM_UP_POINTS) {
      this.remember(value);
      return 0;
    }
    const usual = quantileOf(normal, 0.5);
    const offset = series.resolution || usual / 2 || 1;
    const scaled = (each: number): number =>
      Math.log(Math.max(0, each) + Math.abs(offset));
    const spread =
      Math.max(
        MIN_SPREAD,
        // In a normal distribution, the 90th percentile lies 1.28 deviations above the median.
        (scaled(quantileOf(normal, 0.9)) - scaled(usual)) / 1.28,
      ) * Math.sqrt(1 + WARM_UP_POINTS / normal.length);
    const rise = scaled(value) - scaled(usual);
    const excess = rise - (slope.weighted / slope.precision) * surge;
    const variance =
      spread ** 2 +
      surge ** 2 * (1 / slope.precision + LASTING_SLOPE_SPREAD ** 2);
    const ifNormal =
      Math.exp(-(excess ** 2) / (2 * variance)) /
      Math.sqrt(2 * Math.PI * variance);
    // Only a value well above what is expected can be abnormal.
    const odds =
      excess > 2 * Math.sqrt(variance)
        ? 1 / ABNORMAL_RANGE / Math.max(ifNormal, 1e-12)
        : 0;
    const outlierShare =
      (PRIOR_POINTS * priorOutlierShare(series) + this.outliers) /
      (PRIOR_POINTS + this.seen);
    const independence = Math.min(
      1,
      this.shortestStep / Math.max(GLITCH_SECONDS, series.windowSeconds ?? 0),
    );

    if (odds > 1) this.excursion.push(value);
    else {
      // Abnormal values are outliers only once they are over: until then they may be the change.
      const outliers = this.excursion.splice(0).slice(0, MAX_OUTLIERS_IN_A_ROW);
      outliers.forEach(each => this.remember(each));
      this.outliers += independence * outliers.length;
      this.seen += independence * (outliers.length + 1);
      slope.precision += (independence * surge ** 2) / spread ** 2;
      slope.weighted += (independence * surge * rise) / spread ** 2;
    }
    if (surge < MIN_SPREAD && odds <= 1) this.remember(value);
    const mixture = (share: number): number => share * odds + 1 - share;
    return (
      independence * Math.log(mixture(ABNORMAL_SHARE) / mixture(outlierShare))
    );
  }

  private remember(value: number): void {
    if (this.normal.length < REMEMBERED_POINTS)
      this.normal.splice(countBelow(this.normal, value), 0, value);
  }
}
