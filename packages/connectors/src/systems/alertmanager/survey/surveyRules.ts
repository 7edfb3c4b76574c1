import { parse } from 'yaml';
import { z } from 'zod';
import {
  LabelledRule,
  readAlertRules,
} from '../../prometheus/rules/readAlertRules';
import { HttpClient } from '../../../http/HttpClient';
import { HttpError } from '../../../http/HttpError';
import { PrometheusClient } from '../../prometheus/PrometheusClient';
import { isOutcomeLabel } from './labelNames';
import { Labels } from '../Matcher';
import { keeps, Outline, outlineQuery } from './outlineQuery';
import { ReachNames } from './ReachNames';

const PARALLEL_QUERIES = 6;

/** One alternative of a rule's query, with the series that could go into the same alert as the reach's. */
export interface RuleInputs {
  rule: LabelledRule;
  outline: Outline;
  series: Labels[];
}

export interface RuleSurvey {
  inputs: RuleInputs[];
  /** The identifying labels of every series that mentions a name of the reach, namesakes included. */
  census: Labels[];
  /** What Prometheus adds to each alert that it sends. Absent where the server does not say. */
  external?: Labels;
}

const statusSchema = z.object({ data: z.object({ yaml: z.string() }) });
const configSchema = z.object({
  global: z.object({
    external_labels: z.record(z.string(), z.coerce.string()).default({}),
  }),
  alerting: z
    .object({
      alert_relabel_configs: z
        .array(
          z.object({
            action: z.string().optional(),
            regex: z.string().optional(),
          }),
        )
        .default([]),
    })
    .optional(),
});

async function readExternalLabels(
  http: HttpClient,
  signal: AbortSignal,
): Promise<Labels | undefined> {
  // Only Prometheus itself has this page, and a proxy may hide it.
  const reply = await http
    .json('/api/v1/status/config', { signal })
    .catch((error: HttpError) => {
      if (![400, 401, 403, 404, 405, 501].includes(error.status!)) throw error;
    });
  const yaml = statusSchema.safeParse(reply).data?.data.yaml;
  const config = configSchema.safeParse(parse(yaml ?? '')).data;
  if (!config) return undefined;
  const dropped = (config.alerting?.alert_relabel_configs ?? [])
    .filter(({ action }) => action === 'labeldrop')
    .map(({ regex }) => new RegExp(`^(?:${regex})$`));
  return Object.fromEntries(
    Object.entries(config.global.external_labels).filter(
      // The other replica of a pair sends the same alerts.
      ([name]) => ![/replica/, ...dropped].some(pattern => pattern.test(name)),
    ),
  );
}

async function mapInBatches<T, R>(
  items: T[],
  ask: (item: T) => Promise<R>,
): Promise<R[]> {
  const results: R[] = [];
  for (let first = 0; first < items.length; first += PARALLEL_QUERIES)
    results.push(
      ...(await Promise.all(
        items.slice(first, first + PARALLEL_QUERIES).map(ask),
      )),
    );
  return results;
}

/** The labels by which one alert of this query differs from the next, as far as they can be known now. */
export function keysOf(outline: Outline, names: ReachNames): string[] {
  return (outline.kept ?? names.identifying).filter(
    label =>
      keeps(outline, label) &&
      /^[a-z]\w*$/i.test(label) &&
      !isOutcomeLabel(label),
  );
}

/** Finds which rules read the reach's series. It only lists series, and runs no rule's own query. */
export async function surveyRules(
  http: HttpClient,
  names: ReachNames,
  signal: AbortSignal,
): Promise<RuleSurvey> {
  const prometheus = new PrometheusClient(http);
  const list = async (query: string): Promise<Labels[]> =>
    (await prometheus.instant(query, signal)).map(({ labels }) => labels);
  const [rules, external, mentions] = await Promise.all([
    readAlertRules(http, signal),
    readExternalLabels(http, signal),
    mapInBatches(
      names.naming.flatMap(label => names.mentionIn(label) ?? []),
      async matcher => {
        const all = `{${matcher}, __name__!~"ALERTS.*"}`;
        const census = await list(`count by (${names.identifying}) (${all})`);
        const metrics =
          census.length > 0 ? await list(`count by (__name__) (${all})`) : [];
        return {
          matcher,
          census,
          metrics: new Set(metrics.map(each => each.__name__)),
        };
      },
    ),
  ]);

  const seriesOf = async (outline: Outline): Promise<Labels[]> => {
    const mentioning = outline.selectors.flatMap(({ metric, matchers }) =>
      mentions
        .filter(({ metrics }) =>
          metric ? metrics.has(metric) : metrics.size > 0,
        )
        .map(({ matcher }) => `{${[...matchers, matcher]}}`),
    );
    if (mentioning.length === 0) return [];
    const keys = keysOf(outline, names);
    const wanted = [...new Set([...names.identifying, ...keys])];
    const read = outline.selectors.map(
      ({ matchers }) => `count by (${wanted}) ({${matchers}})`,
    );
    const shared = keys.filter(key => names.identifying.includes(key));
    const union = (queries: string[]): string =>
      [...new Set(queries)].join(' or ');
    return list(`(${union(read)}) and on (${shared}) (${union(mentioning)})`);
  };
  const inputs = await mapInBatches(
    rules.flatMap(rule => {
      const outlines = outlineQuery(rule.query);
      const constant: Outline = { selectors: [], dropped: [], rewritten: [] };
      return (outlines.length > 0 ? outlines : [constant]).map(outline => ({
        rule,
        outline,
      }));
    }),
    async each => ({ ...each, series: await seriesOf(each.outline) }),
  );
  return { inputs, external, census: mentions.flatMap(each => each.census) };
}
