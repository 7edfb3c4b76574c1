import {
  DefinedWorkload,
  DrillEvidence,
  DrillReport,
  Fix,
  hasSeveralSteps,
  stepsOf,
} from '@faultline/plugin-chaos-common';
import { descriptorOf } from '../faults/FAULTS';
import { timeoutFromBreakingPoint } from './meshFixes';
import { ReasonedFix } from './ReasonedFix';
import { workloadFixes } from './workloadFixes';

/** What is known beside a drill's report. */
export interface DrillFacts {
  /** Whether the fault covered every replica. */
  allReplicas: boolean;
  /** Those in reach, as they were defined at the time. */
  workloads?: DefinedWorkload[];
  /** What drills proved of the target, oldest first. */
  earlier?: DrillEvidence[];
}

/** The fix for a broken hypothesis, where configuration can be one. */
export function fixFromDrill(
  report: DrillReport,
  { allReplicas, workloads = [], earlier = [] }: DrillFacts,
): ReasonedFix | undefined {
  const { experiment, environment } = report;
  const target = workloads.find(
    ({ service }) => service === experiment.target.service,
  );
  // What several faults did cannot be pinned on one.
  if (!target || hasSeveralSteps(experiment)) return undefined;
  const [{ fault, domain }] = stepsOf(experiment);
  const loss = descriptorOf(fault).replicas;
  if (!loss) return timeoutFromBreakingPoint(report, workloads, earlier);

  const fixes = workloadFixes(target, environment);
  const because = (
    fix: Fix | undefined,
    reason: string,
  ): ReasonedFix | undefined =>
    fix && {
      fix,
      evidence: `${target.kind} ${target.namespace}/${target.name} ${reason}.`,
    };
  if (target.desiredReplicas === 1)
    return because(
      fixes.replicas,
      'had one replica, so nothing could serve in its place',
    );
  if (allReplicas)
    return (
      domain &&
      because(
        fixes[`${domain.kind}s`],
        `had all its replicas in one ${domain.kind}`,
      )
    );
  // A replica that hangs still accepts connections, so a probe of its port would not notice.
  if (loss !== 'killed') return undefined;
  return (
    because(
      fixes.probe,
      'has no readiness probe, so a new replica gets requests before it listens',
    ) ??
    (fault.type === 'pod-kill'
      ? because(
          fixes.grace,
          'has no preStop hook, so a replica can end while requests are still sent to it',
        )
      : undefined)
  );
}
