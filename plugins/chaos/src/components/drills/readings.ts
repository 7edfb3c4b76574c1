import { DrillReport, Reading, Sample } from '@faultline/plugin-chaos-common';

export function successRateOf(
  reading: Reading | null | undefined,
): number | null {
  const errorRate = reading?.errorRate ?? null;
  return errorRate === null ? null : 1 - errorRate;
}

/** The drill's own load or, where it sends none, the entry point that fares worst. */
export function usersReading(
  drill: DrillReport,
  sample: Sample,
): Reading | null {
  if (drill.experiment.workload.profile !== 'existing') return sample.load;
  const entryPoints = drill.reach
    .filter(({ role }) => role === 'entry-point')
    .map(({ service }) => service);
  const readings = (
    entryPoints.length > 0 ? entryPoints : [drill.service]
  ).flatMap(service => sample.services[service] ?? []);
  return (
    readings.sort((a, b) => (b.errorRate ?? -1) - (a.errorRate ?? -1))[0] ??
    null
  );
}
