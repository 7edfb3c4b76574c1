import { ServiceSignal } from '@faultline/plugin-chaos-common';
import {
  labelsOf,
  plain,
  RUNTIME_PATTERN,
  MetricSample,
  valuesOf,
} from './MetricSample';

const RUNTIME = new RegExp(`^${RUNTIME_PATTERN}$`);
const NOT_A_COUNTER = /_(sum|bucket|created|max|info|gsum|gcount)$|^up$/;
const UNITS_MS: [RegExp, number][] = [
  [/_(seconds|secs?|s)$/, 1000],
  [/_(milliseconds|millis|msec|ms)$/, 1],
  [/_(microseconds|micros|us)$/, 0.001],
  [/_(nanoseconds|nanos|ns)$/, 0.000001],
];
const MAX_CHOICES = 100;

export function mayCount(name: string): boolean {
  return !RUNTIME.test(plain(name)) && !NOT_A_COUNTER.test(plain(name));
}

/** The metrics that a source has for one service, each with some or all of its series. */
export class Families {
  private readonly byName: Map<string, MetricSample[]>;

  /** `announced` are the names that exist although no series of them is at hand. */
  constructor(
    series: MetricSample[],
    announced: Iterable<string> = [],
    private readonly gauges: ReadonlySet<string> = new Set(),
  ) {
    this.byName = Map.groupBy(series, ({ name }) => name);
    for (const name of announced)
      if (!this.byName.has(name)) this.byName.set(name, []);
  }

  get counters(): string[] {
    return [...this.byName.keys()].filter(
      name => mayCount(name) && !this.gauges.has(name),
    );
  }

  /** The names of histograms and summaries, without their suffixes. */
  get histograms(): string[] {
    return [...this.byName.keys()]
      .filter(name => /_(bucket|sum)$/.test(name) && !RUNTIME.test(plain(name)))
      .map(name => name.replace(/_(bucket|sum)$/, ''))
      .filter((name, index, all) => all.indexOf(name) === index);
  }

  get choices(): ServiceSignal['choices'] {
    const choice = (name: string, of: string, isHistogram: boolean) => ({
      name,
      isHistogram,
      labels: labelsOf(this.seriesOf(of)),
    });
    return [
      ...this.counters
        .slice(0, MAX_CHOICES)
        .map(name => choice(name, name, false)),
      ...this.histograms
        .slice(0, MAX_CHOICES)
        .map(name => choice(name, `${name}_count`, true)),
    ];
  }

  seriesOf(name: string): MetricSample[] {
    return this.byName.get(name) ?? [];
  }

  /** From its name, or what its writer is known to use, or else its bounds. Undefined if nothing tells. */
  unitMsOf(histogram: string, known?: number): number | undefined {
    const named = UNITS_MS.find(([suffix]) => suffix.test(plain(histogram)));
    if (named || known) return named?.[1] ?? known;
    const bounds = valuesOf(this.seriesOf(`${histogram}_bucket`), 'le')
      .map(Number)
      .filter(bound => bound > 0 && Number.isFinite(bound));
    if (bounds.length === 0) return undefined;
    const [least, most] = [Math.min(...bounds), Math.max(...bounds)];
    if (least <= 0.25 && most <= 120) return 1000;
    return least >= 0.5 && least <= 100 && most >= 250 && most <= 120_000
      ? 1
      : undefined;
  }
}
