import { SignalCorrection } from '@faultline/plugin-chaos-common';
import { Peer } from '@faultline/plugin-chaos-node';
import { escapeRegex } from '../../../promql/promql';
import { PrometheusClient, PrometheusSample } from '../PrometheusClient';
import { Families, mayCount } from '../../../signals/discovery/Families';
import { isKnownCounter } from '../../../signals/discovery/findMetrics';
import {
  findUnder,
  Found,
  mergeFound,
} from '../../../signals/discovery/findUnder';
import {
  identitiesOf,
  Identity,
  NAMING_LABELS,
} from '../../../signals/discovery/identities';
import {
  PLACE_LABELS,
  separateNamesakes,
} from '../../../signals/discovery/separateNamesakes';
import {
  Labels,
  Matcher,
  matching,
  plain,
  RUNTIME_PATTERN,
  MetricSample,
} from '../../../signals/discovery/MetricSample';
import { SearchSettings } from '../../../signals/readSearchSettings';
import { Syntax } from './Syntax';

const MAX_NAMES = 60;
/** Enough series of a metric to tell its labels. */
const SERIES_SAMPLED = 20;
const SIDE_LABELS = [
  '__name__',
  'span_kind',
  'span.kind',
  'direction',
  'reporter',
];

/** What Prometheus has for one service, and how to ask for it. */
export interface SearchResult extends Found {
  /** Picks the service's own scrapes, where it has any. */
  scraped?: Matcher[];
  /** The jobs of those scrapes. */
  jobs: string[];
  /** Picks its gauges of queue lag. */
  queue?: Matcher[];
  /** The labels of one series, whose samples tell the interval. */
  example?: Labels;
  isPresent: boolean;
}

interface Owned {
  identity: Identity;
  where: Matcher[];
  rows: Labels[];
  names: string[];
}

const namesIn = (names: string[]): Matcher => ({
  label: '__name__',
  pattern: names.map(escapeRegex).join('|'),
});

/** A native histogram is one series, under the name that its `_count` would have had. */
const isNative = (name: string, names: string[]): boolean =>
  isKnownCounter(`${name}_count`) && !names.includes(`${name}_count`);

/** A job that only scrapes again what another does would count every request twice. */
function withoutSecondScrapes(rows: Labels[]): Matcher[] {
  const counters = rows.filter(
    row => row.instance && mayCount(row.__name__ ?? ''),
  );
  const jobs = [...Map.groupBy(counters, row => row.job ?? '')]
    .map(([job, own]) => ({
      job,
      scraped: new Set(own.map(row => `${row.instance} ${row.__name__}`)),
    }))
    .sort(
      (a, b) => b.scraped.size - a.scraped.size || a.job.localeCompare(b.job),
    );
  const repeats = jobs.filter(({ scraped }, index) =>
    jobs
      .slice(0, index)
      .some(first => [...scraped].every(each => first.scraped.has(each))),
  );
  return repeats.map(({ job }) => ({
    label: 'job',
    pattern: escapeRegex(job),
    negated: true,
  }));
}

/** Looks for a service among everything that Prometheus holds: first for the names of its metrics, then at some of their series. */
export class ServiceSearch {
  private last?: { names: string; result: SearchResult };

  constructor(
    private readonly peer: Required<Peer>,
    private readonly client: PrometheusClient,
    private readonly options: SearchSettings & {
      environment: string;
      port?: number;
      correction?: SignalCorrection;
    },
  ) {}

  /** With `isThorough`, labels are looked at again although the names are the same. */
  async run(
    syntax: Syntax,
    signal: AbortSignal,
    isThorough: boolean,
  ): Promise<SearchResult> {
    const { owned, ambiguity } = await this.findNames(syntax, signal);
    const names = JSON.stringify([owned.map(each => each.names), ambiguity]);
    if (!isThorough && this.last?.names === names) return this.last.result;
    const samples = await this.sample(owned, syntax, signal);
    const scraped = owned.find(
      each => each.identity.isOwn && each.names.includes('up'),
    );
    const { queueLagMetrics, find, correction } = this.options;
    const queue = owned.find(
      each =>
        each.identity.isOwn &&
        each.names.some(name => queueLagMetrics.includes(name)),
    );
    const found = mergeFound(
      owned.map((each, index) => {
        const native = each.names.filter(name => isNative(name, each.names));
        const families = new Families(samples[index], [
          ...each.names.filter(name => /_(sum|bucket)$/.test(name)),
          ...native.map(name => `${name}_sum`),
        ]);
        const mayBeFlushed = each.identity.isOwn && !each.names.includes('up');
        const { metrics, choices } = findUnder(
          { ...each.identity, where: each.where, mayBeFlushed },
          families,
          { ...find, correction },
        );
        return {
          choices,
          metrics: metrics.map(metric => ({
            ...metric,
            isNative: native.some(name => `${name}_count` === metric.counter),
          })),
        };
      }),
    );
    const targets = scraped?.rows.filter(row => row.__name__ === 'up') ?? [];
    const result = {
      ...found,
      ...(ambiguity && { ambiguity, metrics: [] }),
      scraped: scraped?.where,
      jobs: targets.flatMap(({ job }) => job ?? []),
      queue: queue && [namesIn(queueLagMetrics), ...queue.where],
      example:
        targets.at(0) ??
        samples
          .flat()
          .find(({ name }) =>
            found.metrics.some(({ counter }) => counter === name),
          )?.labels,
      isPresent: owned.some(
        each => each.identity.isOwn && each.names.some(name => name !== 'up'),
      ),
    };
    this.last = { names, result };
    return result;
  }

  private async findNames(
    syntax: Syntax,
    signal: AbortSignal,
  ): Promise<{ owned: Owned[]; ambiguity?: string }> {
    const { naming, port, where: configured, environment } = this.options;
    const labels = syntax.spellings(NAMING_LABELS);
    const identities = identitiesOf(this.peer, labels, { ...naming, port });
    const matchers = Map.groupBy(identities, ({ matcher }) =>
      JSON.stringify(matcher),
    );
    const noRuntime = {
      label: '__name__',
      pattern: RUNTIME_PATTERN,
      negated: true,
    };
    const union = [...matchers.values()]
      .map(([{ matcher }]) =>
        syntax.select(undefined, [matcher, noRuntime, ...configured]),
      )
      .join(' or ');
    const kept = [
      '__name__',
      ...identities.map(({ matcher }) => matcher.label),
      ...identities.flatMap(({ dialects }) =>
        dialects.flatMap(each => each.namespaceLabel ?? []),
      ),
      ...syntax.spellings(PLACE_LABELS),
      ...[naming.namespaceLabel || []].flat(),
    ];
    const rows = (
      await this.client.instant(`count ${syntax.by(kept)} (${union})`, signal)
    ).map(sample => sample.labels);
    const resources = rows.filter(row => plain(row.__name__) === 'target_info');
    const owned: Owned[] = [];
    const ambiguities: string[] = [];
    const taken = new Set<string>();
    for (const identity of identities) {
      const isNamed = matching([identity.matcher]);
      const isWritten = (name: string): boolean =>
        identity.dialects.some(({ counter, histograms = [] }) =>
          new RegExp(
            `^(${[counter.replace(/_count$/, ''), ...histograms].join(
              '|',
            )})(_count|_sum|_bucket)?$`,
          ).test(plain(name)),
        );
      const named = rows.filter(
        row =>
          isNamed(row) &&
          (identity.isOwn
            ? !taken.has(row.__name__) || row.__name__ === 'up'
            : isWritten(row.__name__)),
      );
      if (named.length === 0) continue;
      const separation = separateNamesakes(named, {
        deployment: this.peer.deployment,
        environment,
        namespaceLabel:
          naming.namespaceLabel ??
          (identity.isOwn ? undefined : identity.dialects[0].namespaceLabel),
        isScrapedItself:
          identity.isOwn && named.some(row => row.__name__ === 'up'),
        resources,
      });
      if (!separation.where) {
        ambiguities.push(...[separation.ambiguity ?? []].flat());
        continue;
      }
      const ours = named.filter(matching(separation.where));
      const names = [...new Set(ours.map(row => row.__name__))].sort();
      if (identity.isOwn) names.forEach(name => taken.add(name));
      const where = [
        identity.matcher,
        ...separation.where,
        ...withoutSecondScrapes(ours),
        ...configured,
      ];
      owned.push({ identity, where, rows: ours, names });
    }
    const hasCounters = owned.some(({ names }) => names.some(isKnownCounter));
    return { owned, ambiguity: hasCounters ? undefined : ambiguities[0] };
  }

  private async sample(
    owned: Owned[],
    syntax: Syntax,
    signal: AbortSignal,
  ): Promise<MetricSample[][]> {
    const { correction } = this.options;
    const order = (name: string): number =>
      [
        name === correction?.counter,
        isKnownCounter(name),
        /_(total|count)$/.test(name),
        true,
      ].indexOf(true);
    const top = (of: string): string =>
      `topk ${syntax.by(
        SIDE_LABELS.filter(label => syntax.takes(label)),
      )} (${SERIES_SAMPLED}, ${of})`;
    const plans = owned.map(({ names, where }) => {
      const native = names.filter(name => isNative(name, names));
      const counters = names
        .filter(name => mayCount(name) && !native.includes(name))
        .sort((a, b) => order(a) - order(b))
        .slice(0, MAX_NAMES);
      const buckets = names
        .filter(name => name.endsWith('_bucket'))
        .slice(0, MAX_NAMES);
      const select = (some: string[]): string =>
        syntax.select(undefined, [namesIn(some), ...where]);
      return [
        { query: counters.length > 0 && top(select(counters)) },
        {
          query:
            buckets.length > 0 &&
            `count by (__name__, le) (${select(buckets)})`,
        },
        ...native.map(name => ({
          query: top(`histogram_count(${syntax.select(name, where)})`),
          name: `${name}_count`,
        })),
      ].filter(
        (part): part is { query: string; name?: string } => !!part.query,
      );
    });
    const answers = await this.client.instantAll(
      Object.fromEntries(
        plans.flatMap((parts, owner) =>
          parts.map(({ query }, part) => [`${owner} ${part}`, query]),
        ),
      ),
      signal,
    );
    const toSeries = (
      { labels, value }: PrometheusSample,
      name?: string,
    ): MetricSample => ({
      name: name ?? labels.__name__,
      labels,
      value: value ?? NaN,
    });
    return plans.map((parts, owner) =>
      parts.flatMap(({ name }, part) =>
        answers(`${owner} ${part}`).map(sample => toSeries(sample, name)),
      ),
    );
  }
}
