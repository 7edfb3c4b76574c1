import {
  Confidence,
  DrillEvidence,
  FaultType,
} from '@faultline/plugin-chaos-common';
import { hasConnection } from '../../topology/drillableDependencies';
import { freshness, standingFailures } from '../../topology/evidence';
import { INCIDENT_FAULTS } from '../incidentFacts';
import { anyOf, largest } from '../../math/numbers';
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

const EDGE_FAULTS: FaultType[] = [
  'partition',
  'latency',
  'connection-timeout',
  'http-error',
];
const SERVICE_FAULTS: FaultType[] = [
  'pod-kill',
  'pod-failure',
  'latency',
  'http-error',
  'memory-pressure',
];

/** Something that a service's owner can drill: the service itself, or its edge to a dependency. */
export interface DrillTarget {
  dependency?: string;
  /** The share of the service's requests at stake, times the chance of finding a weakness. */
  promise: number;
  /** The most telling first. */
  faults: FaultType[];
  confidence: Confidence;
  /** Those young enough to count. */
  recentDrills: DrillEvidence[];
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
      ...new Set([...leads.map(({ fault }) => fault), ...SERVICE_FAULTS]),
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
    faults: EDGE_FAULTS,
    confidence: link.edge.traced ? tracedConfidence : 'low',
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
    .map(prospect => withEvidence(prospect, facts.drills, now));
}
