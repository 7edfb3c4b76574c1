import {
  AsyncFacts,
  asyncTopology,
  pairAsyncFacts,
} from '@faultline/connectors';
import {
  buildTopologySteps,
  groupSteps,
  RankingInput,
  rankServicesSteps,
  ServiceMap,
  Steps,
} from '@faultline/core';
import {
  Edge,
  Incident,
  ObservedTopology,
  Place,
  Ranking,
  RankingModel,
  Service,
} from '@faultline/plugin-chaos-common';
import {
  countedIncidents,
  IncidentHistory,
} from '../topology/incidents/countedIncidents';
import { messageOf } from '../platform/messageOf';
import { SourceRow } from '../topology/DatabaseSourceStore';
import { runGently } from '../platform/runGently';
import { Parts } from '../topology/Source';
import { RankingConfig } from './readRankingConfig';

export interface StoredSource {
  row: SourceRow;
  parts: Partial<Parts>;
}

export interface IndexedRanking extends Ranking {
  placeOf: Map<string, Place>;
}

/** Whether a reference is the one asked for, in full or by its name alone. */
export function matches(ref: string | undefined, wanted?: string): boolean {
  if (!wanted) return true;
  const name = wanted.toLowerCase();
  return ref === name || (ref?.endsWith(`/${name}`) ?? false);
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
  warnings: string[];
} {
  try {
    return { observed: [asyncTopology(pairAsyncFacts(facts))], warnings: [] };
  } catch (error) {
    return {
      observed: [],
      warnings: [`Async documents are not used. ${messageOf(error)}`],
    };
  }
}

/** The topology and its rankings at one moment. The same stored sources give every replica the same view. */
export class RankingSnapshot {
  readonly services = new Map<string, Service>();
  private outgoing = new Map<string, Edge[]>();
  private incoming = new Map<string, Edge[]>();
  private readonly rankings = new Map<RankingModel, Promise<IndexedRanking>>();

  static *build(
    sources: StoredSource[],
    config: RankingConfig,
  ): Steps<RankingSnapshot> {
    const all = <Part extends keyof Parts>(part: Part): Parts[Part] =>
      sources.flatMap<unknown>(({ parts }) => parts[part] ?? []) as Parts[Part];
    const attempts = sources.map(({ row }) => Date.parse(row.attempted_at));
    const now = new Date(sources.length ? Math.max(...attempts) : Date.now());
    const evidence = all('evidence');
    const observed = {
      services: all('services'),
      edges: all('edges'),
      routes: all('routes'),
      warnings: [],
    };
    const documented = pairedEdges(all('asyncFacts'));
    const map = yield* buildTopologySteps({
      entities: all('entities'),
      observed: [observed, ...documented.observed],
      aliases: config.aliases,
      minCallFrequency: config.minCallFrequency,
      evidence,
      now,
    });
    const histories = sources.map(({ row, parts }) => ({
      incidents: parts.incidents ?? [],
      staleForMs:
        row.error !== null && row.read_at
          ? now.getTime() - Date.parse(row.read_at)
          : 0,
    }));
    const view = new RankingSnapshot(
      {
        map,
        now,
        evidence,
        incidents: yield* countedIncidents(histories, all('drillWindows'), map),
        deployments: all('deployed').flatMap(each => each.deployments),
        settings: config.settings,
      },
      [...sources.flatMap(sourceWarnings), ...documented.warnings],
      histories,
    );
    yield* view.index();
    return view;
  }

  private constructor(
    private readonly input: Omit<RankingInput, 'model'>,
    private readonly warnings: string[],
    private readonly histories: IncidentHistory[],
  ) {}

  get map(): ServiceMap {
    return this.input.map;
  }

  get rankedAt(): string {
    return this.input.now.toISOString();
  }

  edgesFrom(id: string): Edge[] {
    return this.outgoing.get(id) ?? [];
  }

  edgesTo(id: string): Edge[] {
    return this.incoming.get(id) ?? [];
  }

  incidentsOf(id: string): Incident[] {
    const { incidents = [] } = this.input;
    return incidents.filter(({ service }) => this.map.resolve(service) === id);
  }

  /** Also one that a drill of ours caused, which the ranking does not count. */
  openIncidentOf(id: string): Incident | undefined {
    return this.histories
      .flatMap(({ incidents }) => incidents)
      .find(({ open, service }) => open && this.map.resolve(service) === id);
  }

  serviceOf(entityRef: string): Service | undefined {
    return this.map.topology.services.find(
      each => each.entityRef === entityRef,
    );
  }

  ranking(model: RankingModel): Promise<IndexedRanking> {
    const ranking = this.rankings.get(model) ?? runGently(this.rank(model));
    this.rankings.set(model, ranking);
    return ranking;
  }

  private *index(): Steps<void> {
    const { services, edges } = this.map.topology;
    for (const service of services) this.services.set(service.id, service);
    this.outgoing = yield* groupSteps(edges, edge => edge.from);
    this.incoming = yield* groupSteps(edges, edge => edge.to);
  }

  private *rank(model: RankingModel): Steps<IndexedRanking> {
    const ranking = yield* rankServicesSteps({ ...this.input, model });
    return {
      ...ranking,
      warnings: [...this.warnings, ...ranking.warnings],
      placeOf: new Map(ranking.places.map(place => [place.service, place])),
    };
  }
}
