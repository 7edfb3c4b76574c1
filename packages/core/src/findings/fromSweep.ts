import {
  DefinedWorkload,
  DrillEvidence,
  DrillReport,
  Experiment,
  SWEEP_WEAKNESS_KINDS,
  SweepEdge,
  SweepFault,
  SweepFinding,
  SweepFindingKind,
  SweptEdge,
} from '@faultline/plugin-chaos-common';
import { CALL_FAULT_TYPES } from '../faults/callFaults';
import { fixFromSweep } from '../fixes/meshFixes';
import { sum } from '../math/numbers';
import { isOn } from '../sweeps/Trial';
import { listed } from '../text/wording';
import { FindingKey, FindingUpdate } from './FindingState';

export function sweepFindingKey(
  { kind, from, to }: SweepEdge & { kind: SweepFindingKind },
  environment: string,
): FindingKey {
  return {
    kind: kind as FindingKey['kind'],
    service: from,
    dependency: to,
    environment,
    faultType: 'sweep',
  };
}

/** A replay is a look at one case, and proves nothing of the rest. */
function edgesOf({ sweep, experiment }: DrillReport): SweptEdge[] {
  return (experiment.fault as SweepFault).replay ? [] : sweep?.edges ?? [];
}

/** A pass needs all to have been tried, and the system to be as it was. A failure stands by itself. */
function vouchesFor({ complete }: SweptEdge, report: DrillReport): boolean {
  const { sweep, cleanup } = report;
  return (
    complete &&
    !!sweep?.finished &&
    !!sweep.recovered &&
    cleanup === 'confirmed'
  );
}

/** The least sweep that shows a finding, so that its owner can rerun it and answer it without other teams. */
function narrowedTo(
  { from, routes, trace }: SweepFinding,
  { experiment, sweep }: DrillReport,
): Experiment {
  const { target, workload } = experiment;
  const callers = [...new Set([from, ...trace.faults.map(each => each.from)])];
  const showing = workload.requests.filter((_, index) =>
    routes.includes(sweep!.routes[index].name),
  );
  const requests = workload.requests.filter(request =>
    showing.some(
      each =>
        each === request || (each.journey && each.journey === request.journey),
    ),
  );
  return {
    ...experiment,
    target: callers.length === 1 ? { service: from } : target,
    fault: { ...(experiment.fault as SweepFault), callers },
    workload: { ...workload, requests },
  };
}

/** What a finished sweep shows, or answers, of each edge's weaknesses. Each belongs to the edge's caller. */
export function updatesFromSweep(
  report: DrillReport,
  workloads: DefinedWorkload[] = [],
): FindingUpdate[] {
  const { id, title, experiment, environment, sweep } = report;
  const drill = { id, title, experiment, allReplicas: true };
  return edgesOf(report).flatMap(edge =>
    SWEEP_WEAKNESS_KINDS.flatMap((kind): FindingUpdate[] => {
      const about = {
        key: sweepFindingKey({ ...edge, kind }, environment),
        at: report.endedAt!,
      };
      const found = sweep!.findings.find(
        each => each.kind === kind && isOn(edge)(each),
      );
      if (!found)
        return vouchesFor(edge, report)
          ? [
              {
                ...about,
                answer: { message: 'A sweep no longer finds it.', drill },
              },
            ]
          : [];
      const reasoned = fixFromSweep(found, report, workloads);
      const observed = {
        title: found.title,
        evidence: [
          found.evidence,
          `It showed on ${listed(found.routes, 5)}, as in the trace ${
            found.trace.traceId
          }.`,
          ...(reasoned ? [reasoned.evidence] : []),
        ],
        fix: reasoned?.fix,
        remedy: [found.remedy],
        replay: found.replay,
        drill: { ...drill, experiment: narrowedTo(found, report) },
      };
      return [{ ...about, observed }];
    }),
  );
}

/** What a finished sweep proved: for each edge and fault, as much as a drill of them would. */
export function evidenceFromSweep(report: DrillReport): DrillEvidence[] {
  const { delayMs } = report.experiment.fault as SweepFault;
  const intensities: Record<string, number> = {
    latency: delayMs,
    'http-error': 100,
  };
  return edgesOf(report).flatMap(edge =>
    [...Map.groupBy(edge.faults, ({ kind }) => CALL_FAULT_TYPES[kind])].flatMap(
      ([faultType, faults]) => {
        const { from, to } = edge;
        const requests = sum(faults.map(each => each.requests));
        const failures = sum(faults.map(each => each.failures));
        const held = failures === 0;
        if (held && !vouchesFor(edge, report)) return [];
        return {
          drillId: report.id,
          service: from,
          dependency: to,
          environment: report.environment,
          faultType,
          allReplicas: true,
          marked: true,
          hypothesisHeld: held,
          at: report.endedAt!,
          intensity: intensities[faultType],
          edges: [
            {
              dependent: from,
              dependency: to,
              held,
              requests,
              failedShare: failures / requests,
              p99Ms: null,
              message: `In a sweep, ${from} failed ${failures} of the ${requests} marked requests that met the fault.`,
            },
          ],
        };
      },
    ),
  );
}
