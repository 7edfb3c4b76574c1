import { Confidence, FaultType } from '@faultline/plugin-chaos-common';
import { DAY_MS } from '../../topology/evidence';
import { dominantType, INCIDENT_FAULTS } from '../incidentFacts';
import { ModelInput } from '../Model';
import { History } from './History';

const CHAOSRANK_NAMES: Partial<Record<FaultType, string>> = {
  latency: 'latency-injection',
  'http-error': 'partial-response',
};

/** What ChaosRank calls a fault. */
export function chaosRankFaultName(fault: FaultType): string {
  return CHAOSRANK_NAMES[fault] ?? fault;
}

function confidenceOf(count: number, purity: number): Confidence {
  if (count >= 5 && purity > 0.7) return 'high';
  if (count >= 5 && purity >= 0.5) return 'medium';
  return count >= 2 && purity > 0.7 ? 'medium' : 'low';
}

/** The fault for the commonest type among the incidents that still have 5% of their weight. */
export function suggestFault(
  incidents: History['incidents'],
  { now, settings }: ModelInput,
): { fault: FaultType; confidence: Confidence; recentIncidents: number } {
  const days = -Math.log(0.05) / settings.decayLambda;
  const recent = incidents.filter(
    ({ time }) => now.getTime() - time < days * DAY_MS,
  );
  const commonest = dominantType(
    recent.map(({ type }) => ({ type, weight: 1 })),
  );
  return {
    fault: INCIDENT_FAULTS.get(commonest?.type ?? '') ?? 'pod-failure',
    confidence: confidenceOf(
      recent.length,
      commonest ? commonest.weight / recent.length : 0,
    ),
    recentIncidents: recent.length,
  };
}
