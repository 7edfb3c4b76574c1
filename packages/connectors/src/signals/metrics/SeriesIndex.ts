import { labelsOf, Matcher, matching, Series } from '../discovery/Series';

/** Picks one service's series from a page that holds many, without a pass over all of them for each. */
export class SeriesIndex {
  private readonly byLabel = new Map<string, Map<string, Series[]>>();
  private present?: string[];

  constructor(private readonly series: Series[]) {}

  get labels(): string[] {
    return (this.present ??= labelsOf(this.series));
  }

  /** The first matcher should be the narrowest. */
  pick([first, ...rest]: Matcher[]): Series[] {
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
