import { Constraints } from '@faultline/core';
import {
  Experiment,
  RateSeries,
  WorkloadPreview,
} from '@faultline/plugin-chaos-common';
import { toK6, toLocust } from '@faultline/workload';
import { DrillContext } from '../preflight/DrillContext';

/** The rates that a drill would play, with scripts that play them elsewhere. */
export function previewWorkload(
  { workload: { requests } }: Experiment,
  rates: RateSeries,
  { workloads }: Constraints,
  { drills, headerSets }: DrillContext['settings'],
): WorkloadPreview {
  const source = {
    rps: rates.rps,
    requests,
    timeoutSeconds: drills.requestTimeoutSeconds,
    headerNames: Object.fromEntries(
      Object.entries(headerSets).map(([name, { headers }]) => [
        name,
        Object.keys(headers),
      ]),
    ),
  };
  return {
    ...rates,
    profiles: workloads.profiles,
    scripts: requests.length > 0 ? [toLocust(source), toK6(source)] : [],
  };
}
