import {
  labelsOf,
  Matcher,
  matching,
  MetricSample,
} from '../../signals/discovery/MetricSample';

/** Picks one service's series from a page that holds many, without a pass over all of them for each. */
export class SeriesIndex {
  private readonly byLabel = new Map<string, Map<string, MetricSample[]>>();
  private present?: string[];

  constructor(private readonly series: MetricSample[]) {}

  get labels(): string[] {
    return (this.present ??= labelsOf(this.series));
  }

  /** The first matcher should be the narrowest. */
  pick([first, ...rest]: Matcher[]): MetricSample[] {
    if (!first) return this.series;
    const { label } = first;
    const byValue =
      this.byLabel.get(label) ??
      Map.groupBy(this.series, ({ labels }) => labels[label] ?? '');
    this.byLabel.set(label, byValue);
    const [isNamed, isPicked] = [matching([first]), matching(rest)];
    return [...byValue]
      .flatMap(([value, series]) => (isNamed({ [label]: value }) ? series : []))
      .filter(({ labels }) => isPicked(labels));
  }
}
