import { HttpError } from '../../../http/HttpError';
import { PrometheusClient } from '../PrometheusClient';
import { promqlLabel, promqlString } from '../../../promql/promql';
import { Matcher } from '../../../signals/discovery/MetricSample';

/** Writes queries as one server reads them. Servers differ in how they take a label with a dot, and Prometheus 2 has none. */
export class Syntax {
  static async of(
    client: PrometheusClient,
    signal: AbortSignal,
  ): Promise<Syntax> {
    for (const dots of ['quoted', 'bare'] as const) {
      const syntax = new Syntax(dots);
      const probe = syntax.select('up', [{ label: 'a.b', pattern: 'c' }]);
      try {
        await client.instant(`count ${syntax.by(['a.b'])} (${probe})`, signal);
        return syntax;
      } catch (error) {
        if (!(error instanceof HttpError && error.status === 400)) throw error;
      }
    }
    return new Syntax('none');
  }

  private constructor(private readonly dots: 'quoted' | 'bare' | 'none') {}

  /** These labels and, where the server keeps dots, those of them that OpenTelemetry writes with dots. */
  spellings(labels: string[]): string[] {
    const dotted = labels
      .filter(label => /^(k8s|service|deployment)_/.test(label))
      .map(label => label.replaceAll('_', '.'));
    return this.dots === 'none' ? labels : [...labels, ...dotted];
  }

  takes(label: string): boolean {
    return this.dots !== 'none' || !label.includes('.');
  }

  by(labels: string[]): string {
    return `by (${[...new Set(labels)].map(label => this.label(label))})`;
  }

  /** `name` is one metric's, unless it is left to the matchers. */
  select(name: string | undefined, matchers: Matcher[]): string {
    return `{${[
      ...(name ? [`__name__=${promqlString(name)}`] : []),
      ...matchers.map(
        ({ label, pattern, negated }) =>
          `${this.label(label)}${negated ? '!~' : '=~'}${promqlString(
            pattern,
          )}`,
      ),
    ]}}`;
  }

  private label(name: string): string {
    return this.dots === 'bare' && /^[\w.]+$/.test(name)
      ? name
      : promqlLabel(name);
  }
}
