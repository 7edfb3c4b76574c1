import { FaultType, IncidentSeverity } from '@faultline/plugin-chaos-common';

export const SEVERITY_WEIGHTS: Record<IncidentSeverity, number> = {
  critical: 1,
  high: 0.602,
  medium: 0.301,
  low: 0.1,
};

/** The fault that rehearses an incident of each type. */
export const INCIDENT_FAULTS = new Map<string, FaultType>([
  ['latency', 'latency'],
  ['error', 'http-error'],
  ['timeout', 'connection-timeout'],
]);

/** The type with the greatest total weight. The first to be seen wins a tie. */
export function dominantType(
  incidents: { type: string; weight: number }[],
): { type: string; weight: number } | undefined {
  const totals = new Map<string, number>();
  for (const { type, weight } of incidents)
    totals.set(type, (totals.get(type) ?? 0) + weight);
  return [...totals]
    .map(([type, weight]) => ({ type, weight }))
    .sort((a, b) => b.weight - a.weight)[0];
}
