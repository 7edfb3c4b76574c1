import { freshness, serviceNameOf } from '@faultline/core';
import {
  Gap,
  Incident,
  Place,
  Ranking,
  RankingModel,
  Service,
  Topology,
} from '@faultline/plugin-chaos-common';
import { Analysis } from '../platform/Analysis';
import {
  countedIncidents,
  IncidentHistory,
} from '../topology/incidents/countedIncidents';
import {
  historiesOf,
  partOf,
  rankSources,
  StoredSources,
  Survey,
  surveySources,
} from './rankSources';
import { RankingConfig } from './readRankingConfig';

export interface IndexedRanking extends Ranking {
  placeOf: Map<string, Place>;
}

/** Whether a reference is the one asked for, in full or by its name alone. */
export function matches(ref: string | undefined, wanted?: string): boolean {
  if (!wanted) return true;
  const name = wanted.toLowerCase();
  return ref === name || (ref?.endsWith(`/${name}`) ?? false);
}

function indexed(ranking: Ranking): IndexedRanking {
  const placeOf = new Map(ranking.places.map(place => [place.service, place]));
  return { ...ranking, placeOf };
}

/** The topology and its rankings at one moment. The analysis pool works them out. */
export class RankingSnapshot {
  readonly topology: Topology;
  readonly gaps: Gap[];
  readonly uses: Survey['uses'];
  readonly services: Map<string, Service>;
  private readonly now: Date;
  private readonly incidentNames: Map<string, string | undefined>;
  private readonly rankings = new Map<RankingModel, Promise<IndexedRanking>>();

  static async build(
    sources: StoredSources,
    config: RankingConfig,
    { run }: Analysis,
  ): Promise<RankingSnapshot> {
    const survey = await run(surveySources, [sources, config]);
    return new RankingSnapshot(sources, survey, async model =>
      model === config.model
        ? survey.ranking
        : run(rankSources, [sources, { ...config, model }]),
    );
  }

  private constructor(
    private readonly sources: StoredSources,
    { topology, gaps, now, incidentNames, uses }: Survey,
    private readonly rank: (model: RankingModel) => Promise<Ranking>,
  ) {
    this.topology = topology;
    this.gaps = gaps;
    this.uses = uses;
    this.services = new Map(topology.services.map(each => [each.id, each]));
    this.now = now;
    this.incidentNames = new Map(incidentNames);
  }

  get rankedAt(): string {
    return this.now.toISOString();
  }

  /** Those that the ranking counts. */
  incidentsOf(id: string): Incident[] {
    const windows = partOf(this.sources, 'drillWindows');
    return countedIncidents(this.historiesOf(id), windows, {
      resolve: () => id,
    }).flat();
  }

  /** Also one that a drill of ours caused, which the ranking does not count. */
  openIncidentOf(id: string): Incident | undefined {
    return this.historiesOf(id)
      .flatMap(({ incidents }) => incidents)
      .find(({ open }) => open);
  }

  /** The ids of the drills whose passes a change or their age has overtaken. */
  stalePasses(): Set<string> {
    return new Set(
      partOf(this.sources, 'evidence')
        .filter(
          drill => drill.hypothesisHeld && freshness(drill, this.now) === 0,
        )
        .map(({ drillId }) => drillId),
    );
  }

  serviceOf(entityRef: string): Service | undefined {
    return this.topology.services.find(each => each.entityRef === entityRef);
  }

  ranking(model: RankingModel): Promise<IndexedRanking> {
    const ranking = this.rankings.get(model) ?? this.rank(model).then(indexed);
    this.rankings.set(model, ranking);
    ranking.catch(() => this.rankings.delete(model));
    return ranking;
  }

  private historiesOf(id: string): IncidentHistory[] {
    return historiesOf(this.sources, this.now).map(history => ({
      ...history,
      incidents: history.incidents.filter(
        incident => this.incidentNames.get(serviceNameOf(incident)) === id,
      ),
    }));
  }
}
