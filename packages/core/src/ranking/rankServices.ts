import {
  ANNOTATIONS,
  Deployment,
  DrillEvidence,
  Incident,
  KUBERNETES_ANNOTATIONS,
  Place,
  Ranking,
  RankingModel,
  Service,
} from '@faultline/plugin-chaos-common';
import { entryOf } from '../math/numbers';
import { ServiceMap } from '../topology/buildTopology';
import { serviceNameOf } from '../topology/countIncidentsOnce';
import { chaosRankModel } from './chaosrank/chaosRankModel';
import { faultlineModel } from './faultline/faultlineModel';
import { Model, Score } from './Model';
import { completeSettings, RankingSettings } from './RankingSettings';
import { SuggestableFaults, UnofferedFault } from './SuggestableFaults';
import { listed } from '../text/wording';

export interface RankingInput {
  model: RankingModel;
  map: ServiceMap;
  now: Date;
  /** Under the names that their sources use. */
  incidents?: Incident[];
  evidence?: DrillEvidence[];
  deployments?: Deployment[];
  unoffered?: UnofferedFault[];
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

function runsAt({ annotations }: Service): Place['runsAt'] {
  const stated = Object.entries({
    ...KUBERNETES_ANNOTATIONS,
    host: ANNOTATIONS.host,
  })
    .filter(([, key]) => annotations[key])
    .map(([field, key]) => [field, String(annotations[key]).trim()]);
  return stated.length > 0 ? Object.fromEntries(stated) : undefined;
}

/** Ranks the services of a topology, the riskiest first. */
export function rankServices({
  model,
  map,
  now,
  incidents = [],
  evidence = [],
  deployments = [],
  unoffered = [],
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
    const name = serviceNameOf(incident);
    entryOf(byName, name, () => listFor(name)).push(incident);
  }
  const { scores, warnings } = MODELS[model]({
    map,
    now,
    incidents: incidentsById,
    evidence,
    deployments,
    suggestable: new SuggestableFaults(
      unoffered,
      new Set(deployments.map(each => each.service)),
    ),
    settings: completeSettings(settings),
  });
  if (unmatched.size > 0) {
    const names = listed([...unmatched], 5);
    warnings.push(
      `Incidents of ${names} match no service and are not counted. Add each name to the faultline/aliases annotation of its entity.`,
    );
  }
  // An alert's namespace may be its exporter's, so it is no ground to leave one out.
  const elsewhere = [...byName.keys()].filter(name => map.isElsewhere(name));
  if (elsewhere.length > 0) {
    const names = listed(elsewhere, 5);
    warnings.push(
      `Incidents of ${names} are counted for an entity that states another Kubernetes namespace. Add each name to the faultline/aliases annotation of the entity that it means.`,
    );
  }

  const services = new Map(map.topology.services.map(each => [each.id, each]));
  const places = scores.sort(byRisk).map((score, index) => {
    const service = services.get(score.service)!;
    const { entityRef, title, type, owner, system } = service;
    return {
      rank: index + 1,
      entityRef,
      title,
      type,
      owner,
      system,
      runsAt: runsAt(service),
      ...score,
    };
  });
  return { model, places, warnings };
}
