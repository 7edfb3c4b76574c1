import {
  CALL_FAULTS,
  Edge,
  Experiment,
  faultSchema,
  SweepSettings,
  Topology,
  WorkloadRequest,
} from '@faultline/plugin-chaos-common';
import { Constraints } from '../constraints/constraintsSchema';
import { usualValue } from '../constraints/Range';
import { CALL_FAULT_TYPES } from '../faults/callFaults';

const USUAL_RPS = 100;
const USUAL_DELAY_MS = 300;
/** Of the maximum duration, for the proxies to start and to drain. */
const ALLOWANCE = { seconds: 30, share: 0.25 };

function closure(start: string[], next: (id: string) => string[]): Set<string> {
  const found = new Set(start);
  for (const id of found) next(id).forEach(other => found.add(other));
  return found;
}

/** The calls that lead from a sweep's requests to its service, and all the calls behind that. */
export function edgesToSweep(
  topology: Topology,
  service: string,
  receivers: string[] = [],
): Edge[] {
  const edges = topology.edges.filter(({ from, to }) => from !== to);
  const waited = edges.filter(edge => !edge.async);
  const [outOf, into] = [
    Map.groupBy(waited, edge => edge.from),
    Map.groupBy(waited, edge => edge.to),
  ];
  const below = (id: string): string[] =>
    (outOf.get(id) ?? []).map(edge => edge.to);
  const behind = closure([service], below);
  const reached = closure(receivers, below);
  const above = closure([service], id =>
    (into.get(id) ?? []).map(edge => edge.from),
  );
  return edges.filter(
    ({ from, to, async }) =>
      behind.has(from) || (!async && reached.has(from) && above.has(to)),
  );
}

/** The widest sweep that the constraints allow, or undefined if they allow none of its faults. */
export function buildSweep(
  parts: {
    service: string;
    callers: string[];
    requests: WorkloadRequest[];
    environment: string;
    namespace: string;
    settings: Partial<SweepSettings>;
  },
  { faults: allowed, blastRadius, workloads, hypothesis }: Constraints,
): Experiment | undefined {
  const { service, callers, requests, environment, namespace } = parts;
  const faults = CALL_FAULTS.filter(
    kind => !allowed || allowed[CALL_FAULT_TYPES[kind]],
  );
  if (faults.length === 0) return undefined;
  const longest = Math.min(blastRadius.maxDurationSeconds, 3600);
  return {
    target: { service },
    fault: faultSchema.parse({
      type: 'sweep',
      durationSeconds:
        longest -
        Math.min(ALLOWANCE.seconds, Math.floor(longest * ALLOWANCE.share)),
      callers,
      faults,
      delayMs: usualValue(allowed?.latency?.latencyMs ?? {}, USUAL_DELAY_MS),
      ...parts.settings,
    }),
    workload: {
      profile: workloads.profiles.includes('steady')
        ? 'steady'
        : workloads.profiles[0],
      rps: Math.min(USUAL_RPS, workloads.maxRps),
      requests,
    },
    hypothesis,
    blastRadius: {
      environment,
      namespace,
      replicas: blastRadius.replicas,
      maxDurationSeconds: longest,
      maxErrorRate: usualValue(blastRadius.maxErrorRate, 0.5),
    },
  };
}
