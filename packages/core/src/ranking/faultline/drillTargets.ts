import {
  Confidence,
  DrillEvidence,
  FaultType,
} from '@faultline/plugin-chaos-common';
import { hasConnection } from '../../topology/drillableDependencies';
import { freshness, standingFailures } from '../../topology/evidence';
import { INCIDENT_FAULTS } from '../incidentFacts';
import { anyOf, largest } from '../../math/numbers';
import { SuggestableFaults, SUGGESTED_FAULTS } from '../SuggestableFaults';
import { IncidentPressure } from './incidentPressure';
import { StaticWeaknesses } from './staticWeaknesses';
import { Link, TrafficNode } from './trafficGraph';

/** The chance that losing an untested dependency shows a weakness. */
const EDGE_CHANCE = 0.5;
/** The chance that losing a replica does. */
const KILL_CHANCE = { oneReplica: 0.45, unknown: 0.25, several: 0.05 };
const NO_LIMITS_CHANCE = 0.15;
/** How far incidents can raise a chance. */
const INCIDENT_CHANCE = 0.4;

/** Something that a service's owner can drill: the service itself, or its edge to a dependency. */
export interface DrillTarget {
  dependency?: string;
  /** The share of the service's requests at stake, times the chance of finding a weakness. */
  promise: number;
  /** Those that can be run, the most telling first. */
  faults: FaultType[];
  confidence: Confidence;
  /** Those young enough to count. */
  recentDrills: DrillEvidence[];
  /** Those that a change has overtaken. */
  outdatedPasses: DrillEvidence[];
  failures: DrillEvidence[];
  /** From 0 to 1, how far drills have shown that it holds. */
  assurance: number;
}

type Prospect = Pick<
  DrillTarget,
  'dependency' | 'promise' | 'faults' | 'confidence'
>;

export interface ServiceFacts {
  node: TrafficNode;
  weaknesses: StaticWeaknesses;
  drills: DrillEvidence[];
  suggestable: SuggestableFaults;
  pressureOn(service: string): IncidentPressure;
}

function serviceProspect({
  node,
  weaknesses,
  pressureOn,
}: ServiceFacts): Prospect {
  const has = (id: string): boolean =>
    weaknesses.found.some(weakness => weakness.id === id);
  const leads: { fault: FaultType; chance: number; confidence: Confidence }[] =
    [];
  if (has('one-replica')) {
    const chance = KILL_CHANCE.oneReplica;
    leads.push({ fault: 'pod-kill', chance, confidence: 'high' });
  } else {
    const chance = weaknesses.replicasKnown
      ? KILL_CHANCE.several
      : KILL_CHANCE.unknown;
    leads.push({ fault: 'pod-kill', chance, confidence: 'low' });
  }
  if (has('no-limits')) {
    // Stress is refused on a pod without limits, but its slowness can be rehearsed.
    const chance = NO_LIMITS_CHANCE;
    leads.push({ fault: 'latency', chance, confidence: 'low' });
  }
  const { main, count } = pressureOn(node.service.id);
  if (main) {
    leads.push({
      fault: INCIDENT_FAULTS.get(main.type) ?? 'pod-failure',
      chance: INCIDENT_CHANCE * main.value,
      confidence: count > 1 ? 'medium' : 'low',
    });
  }
  const [best] = leads.sort((a, b) => b.chance - a.chance);
  return {
    promise: best.chance,
    faults: [
      ...new Set([
        ...leads.map(({ fault }) => fault),
        ...SUGGESTED_FAULTS.service,
      ]),
    ],
    confidence: best.confidence,
  };
}

function edgeProspect(link: Link, { pressureOn }: ServiceFacts): Prospect {
  const { value, count } = pressureOn(link.edge.to);
  const tracedConfidence = count > 1 ? 'high' : 'medium';
  return {
    dependency: link.edge.to,
    promise: link.reliance * anyOf([EDGE_CHANCE, INCIDENT_CHANCE * value]),
    faults: SUGGESTED_FAULTS.edge,
    confidence: link.edge.traced ? tracedConfidence : 'low',
  };
}

/** What founded the first fault is no ground for one that stands in for it. */
function runnable(
  prospect: Prospect,
  { node, suggestable }: ServiceFacts,
): Prospect {
  const faults = suggestable.among(
    prospect.faults,
    node.service,
    prospect.dependency,
  );
  const isFounded = faults[0] === prospect.faults[0];
  return {
    ...prospect,
    faults,
    confidence: isFounded ? prospect.confidence : 'low',
  };
}

function withEvidence(
  prospect: Prospect,
  drills: DrillEvidence[],
  now: Date,
): DrillTarget {
  const own = drills.filter(drill => drill.dependency === prospect.dependency);
  const failures = own.length > 0 ? standingFailures(own) : [];
  // Replicas that were spared may have carried the dependent through a fault on its edge.
  const worth = (drill: DrillEvidence): number =>
    freshness(drill, now) * (drill.dependency && !drill.allReplicas ? 0.5 : 1);
  return {
    ...prospect,
    recentDrills: own.filter(drill => freshness(drill, now) > 0),
    outdatedPasses: own.filter(drill => drill.outdated),
    failures,
    assurance:
      failures.length > 0
        ? 0
        : largest(own.filter(drill => drill.hypothesisHeld).map(worth)),
  };
}

/** The most promising first. Their order does not depend on how any drill ended. */
export function drillTargets(facts: ServiceFacts, now: Date): DrillTarget[] {
  return [
    ...facts.node.dependencies
      .filter(({ edge, to }) => hasConnection(edge, to.service))
      .map(link => edgeProspect(link, facts)),
    serviceProspect(facts),
  ]
    .sort((a, b) => b.promise - a.promise)
    .map(prospect => runnable(prospect, facts))
    .map(prospect => withEvidence(prospect, facts.drills, now));
}
