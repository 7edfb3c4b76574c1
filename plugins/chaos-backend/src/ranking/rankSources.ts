import {
  AsyncFacts,
  asyncTopology,
  oneSidedWarnings,
  pairAsyncFacts,
} from '@faultline/connectors';
import { buildTopology, rankServices, serviceNameOf } from '@faultline/core';
import {
  Gap,
  ObservedTopology,
  Ranking,
  Topology,
} from '@faultline/plugin-chaos-common';
import { messageOf } from '../platform/messageOf';
import { SourceRow } from '../topology/DatabaseSourceStore';
import {
  countedIncidents,
  IncidentHistory,
} from '../topology/incidents/countedIncidents';
import { Parts } from '../topology/Source';
import { incidentUse, SourceUse } from '../topology/SourceUse';
import { RankingConfig } from './readRankingConfig';

export interface StoredSource {
  row: SourceRow;
  parts: Partial<Parts>;
}

/** By id. The same stored sources give every replica the same ranking. */
export type StoredSources = Record<string, StoredSource>;

export interface Survey {
  topology: Topology;
  gaps: Gap[];
  /** By the configured model. */
  ranking: Ranking;
  /** The id of the service that each name in an incident means. */
  incidentNames: [string, string | undefined][];
  /** By the source's id. */
  uses: Record<string, SourceUse>;
  now: Date;
}

function sourceWarnings({ row }: StoredSource): string[] {
  if (row.error === null)
    return row.kind === 'deployments' ? JSON.parse(row.warnings!) : [];
  const source =
    row.kind === row.name ? row.kind : `${row.kind} source ${row.name}`;
  const effect = row.read_at
    ? `its data of ${row.read_at} is used`
    : 'the ranking lacks its data';
  return [`Reading the ${source} failed, so ${effect}. ${row.error}`];
}

/** Documents that cannot be paired together must not take the whole ranking down with them. */
function pairedEdges(facts: AsyncFacts[]): {
  observed: ObservedTopology[];
  oneSided?: ReturnType<typeof pairAsyncFacts>['oneSided'];
  warnings: string[];
} {
  try {
    const { oneSided, ...paired } = pairAsyncFacts(facts);
    return { observed: [asyncTopology(paired)], oneSided, warnings: [] };
  } catch (error) {
    return {
      observed: [],
      warnings: [`Async documents are not used. ${messageOf(error)}`],
    };
  }
}

export function partOf<Part extends keyof Parts>(
  sources: StoredSources,
  part: Part,
): Parts[Part] {
  return Object.values(sources).flatMap<unknown>(
    ({ parts }) => parts[part] ?? [],
  ) as Parts[Part];
}

export function historiesOf(
  sources: StoredSources,
  now: Date,
): IncidentHistory[] {
  return Object.values(sources).map(({ row, parts }) => ({
    incidents: parts.incidents ?? [],
    staleForMs:
      row.error !== null && row.read_at
        ? now.getTime() - Date.parse(row.read_at)
        : 0,
  }));
}

export function surveySources(
  sources: StoredSources,
  { model, settings, aliases, minCallFrequency }: RankingConfig,
): Survey {
  const stored = Object.values(sources);
  const attempts = stored.map(({ row }) => Date.parse(row.attempted_at));
  const now = new Date(stored.length ? Math.max(...attempts) : Date.now());
  const evidence = partOf(sources, 'evidence');
  const observed = stored.map(
    ({ parts: { services = [], edges = [], routes = [], spans } }) => ({
      ...{ services, edges, routes },
      spans: spans?.[0],
      warnings: [],
    }),
  );
  const documented = pairedEdges(partOf(sources, 'asyncFacts'));
  const map = buildTopology({
    entities: partOf(sources, 'entities'),
    observed: [...observed, ...documented.observed],
    ...{ aliases, minCallFrequency, evidence, now },
  });
  const windows = partOf(sources, 'drillWindows');
  const incidents = countedIncidents(historiesOf(sources, now), windows, map);
  const ranking = rankServices({
    ...{ model, settings, map, now, evidence },
    incidents: incidents.flat(),
    unoffered: partOf(sources, 'deployed').flatMap(
      each => each.unoffered ?? [],
    ),
    deployments: partOf(sources, 'deployed').flatMap(each => each.deployments),
  });
  ranking.warnings.unshift(
    ...stored.flatMap(sourceWarnings),
    ...documented.warnings,
  );
  const names = new Set(partOf(sources, 'incidents').map(serviceNameOf));
  const uses = stored.map(({ row, parts }, at): [string, SourceUse] => {
    const { summary, warnings } = incidentUse(
      parts.incidents ?? [],
      incidents[at],
      map,
    );
    // A configured source has paired its own topics, and told of the rest.
    const topics =
      row.type === 'async' ? [] : parts.asyncFacts?.flatMap(each => each.uses);
    warnings.push(
      ...map.warnings.observed[at],
      ...(row.kind === 'catalog' ? map.warnings.catalog : []),
      ...oneSidedWarnings(topics ?? [], documented.oneSided ?? new Set()),
    );
    return [row.id, { summary, warnings }];
  });
  return {
    topology: map.topology,
    gaps: map.gaps,
    ranking,
    incidentNames: [...names].map(name => [name, map.resolve(name)]),
    uses: Object.fromEntries(uses),
    now,
  };
}

/** The ranking alone, for a second model. */
export function rankSources(
  sources: StoredSources,
  config: RankingConfig,
): Ranking {
  return surveySources(sources, config).ranking;
}
