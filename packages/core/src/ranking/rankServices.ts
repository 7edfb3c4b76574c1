import {
  Deployment,
  DrillEvidence,
  Incident,
  Ranking,
  RankingModel,
} from '@faultline/plugin-chaos-common';
import { entryOf } from '../math/numbers';
import { ServiceMap } from '../topology/buildTopology';
import { chaosRankModel } from './chaosrank/chaosRankModel';
import { faultlineModel } from './faultline/faultlineModel';
import { Model, Score } from './Model';
import { completeSettings, RankingSettings } from './RankingSettings';
import { listed } from '../text/wording';

export interface RankingInput {
  model: RankingModel;
  map: ServiceMap;
  now: Date;
  /** Under the names that their sources use. */
  incidents?: Incident[];
  evidence?: DrillEvidence[];
  deployments?: Deployment[];
  settings?: RankingSettings;
}

const MODELS: Record<RankingModel, Model> = {
  faultline: faultlineModel,
  chaosrank: chaosRankModel,
};

function byRisk(a: Score, b: Score): number {
  return (
    b.risk - a.risk ||
    b.blastRadius - a.blastRadius ||
    (a.service < b.service ? -1 : 1)
  );
}

/** Ranks the services of a topology, the riskiest first. */
export function rankServices({
  model,
  map,
  now,
  incidents = [],
  evidence = [],
  deployments = [],
  settings,
}: RankingInput): Ranking {
  const unmatched = new Set<string>();
  const incidentsById = new Map<string, Incident[]>();
  // One look-up for each incident: in a large topology, each is a cache miss.
  const byName = new Map<string, Incident[]>();
  const listFor = (name: string): Incident[] => {
    const id = map.resolve(name);
    if (id !== undefined) return entryOf(incidentsById, id, () => []);
    unmatched.add(name);
    return [];
  };
  for (const incident of incidents) {
    const { service } = incident;
    entryOf(byName, service, () => listFor(service)).push(incident);
  }
  const { scores, warnings } = MODELS[model]({
    map,
    now,
    incidents: incidentsById,
    evidence,
    deployments,
    settings: completeSettings(settings),
  });
  if (unmatched.size > 0) {
    const names = listed([...unmatched], 5);
    warnings.push(
      `Incidents of ${names} match no service and are not counted. Add each name to the faultline/aliases annotation of its entity.`,
    );
  }

  const services = new Map(map.topology.services.map(each => [each.id, each]));
  const places = scores.sort(byRisk).map((score, index) => {
    const { entityRef, title, type, owner, system } = services.get(
      score.service,
    )!;
    return {
      rank: index + 1,
      entityRef,
      title,
      type,
      owner,
      system,
      ...score,
    };
  });
  return { model, places, warnings };
}
