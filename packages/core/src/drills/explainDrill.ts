import {
  DrillEvidence,
  DrillReport,
  Measurement,
} from '@faultline/plugin-chaos-common';
import { describeReplicaBound } from '../experiments/replicas';
import { toBasicFault } from '../experiments/scenarios';
import { intensityOf } from '../findings/intensity';
import { recommendationsFor } from './recommendationsFor';

function asClause(sentence: string): string {
  return sentence
    .replace(/\.$/, '')
    .replace(/^(The|There|A|An|No|Only|Without|Users|Nothing|It)\b/, word =>
      word.toLocaleLowerCase('en-US'),
    );
}

function whatHappened(report: DrillReport, cause?: string): string {
  const blockers = report.preflight.filter(check => !check.passed);
  switch (report.verdict) {
    case 'passed':
      return `Passed: the fault landed, the hypothesis held over about ${
        report.traffic!.requests
      } requests, and the system recovered`;
    case 'refused':
      return `Refused: ${asClause(blockers[0].message)}${
        blockers.length > 1 ? ` (and ${blockers.length - 1} more)` : ''
      }`;
    case 'aborted':
      return `Aborted${
        report.hypothesisHeld === false ? ' with the hypothesis broken' : ''
      }: ${asClause(report.stopReason!.message)}`;
    default:
      return `${
        report.verdict === 'failed' ? 'Failed' : 'Inconclusive'
      }: ${cause}`;
  }
}

/** The end of a finished report's first sentence. */
function cleanlinessOf({ cleanup, recovery, verdict }: DrillReport): string {
  if (cleanup === 'not-needed') return 'nothing was injected.';
  if (cleanup === 'unconfirmed') return 'the fault may still be there.';
  if (verdict === 'passed') return 'the fault is confirmed gone.';
  if (!recovery)
    return 'the fault is confirmed gone, but recovery was not measured.';
  return recovery.recovered
    ? 'the fault is confirmed gone and the system recovered.'
    : 'the fault is confirmed gone, but not everything is back to normal.';
}

function stateOf(
  before: Measurement | null | undefined,
  during: Measurement | null | undefined,
): DrillReport['reach'][number]['state'] {
  if (!before || !during) return 'unknown';
  if (during.requestRate === 0) return 'no-traffic';
  const failsMore =
    (before.successRate ?? 1) - (during.successRate ?? 1) > 0.01;
  const isSlower =
    before.p95Ms !== null &&
    (during.p95Ms ?? 0) > Math.max(2 * before.p95Ms, before.p95Ms + 100);
  return failsMore || isSlower ? 'degraded' : 'healthy';
}

/** A replica that is down reports nothing of itself, so its callers' view counts. */
function wasTakenDown({
  experiment,
  baseline,
  underChaos,
}: DrillReport): boolean {
  return (
    ['pod-kill', 'pod-failure', 'container-kill'].includes(
      experiment.fault.type,
    ) && stateOf(baseline?.path, underChaos?.path) === 'degraded'
  );
}

/** Adds to a judged report what a reader needs: its first sentence, who was hurt, and what to do. */
export function explainDrill(report: DrillReport, cause?: string): DrillReport {
  return {
    ...report,
    summary: `${whatHappened(report, cause)}; ${cleanlinessOf(report)}`,
    reach: report.reach.map(member => ({
      ...member,
      state:
        member.role === 'target' && wasTakenDown(report)
          ? 'degraded'
          : stateOf(
              report.baseline?.services[member.service],
              report.underChaos?.services[member.service],
            ),
    })),
    recommendations: recommendationsFor(report),
  };
}

/** Brings a finished report's words up to date after its cleanup has been confirmed late. */
export function explainCleanup(report: DrillReport): DrillReport {
  const happened = report.summary.slice(0, report.summary.lastIndexOf('; '));
  return {
    ...report,
    summary: `${happened}; ${cleanlinessOf(report)}`,
    recommendations: recommendationsFor(report),
  };
}

/** Whether a drill passed or failed. A stop after proven harm counts as a failure. */
export function provesSomething({
  verdict,
  hypothesisHeld,
}: Pick<DrillReport, 'verdict' | 'hypothesisHeld'>): boolean {
  return (
    verdict === 'passed' || verdict === 'failed' || hypothesisHeld === false
  );
}

/** Among much other traffic, a drill can pass although the few requests across an edge all failed. */
export function heldEverywhere({
  verdict,
  edges = [],
}: Pick<DrillReport, 'verdict' | 'edges'>): boolean {
  return verdict === 'passed' && edges.every(test => test.held);
}

/** What a finished drill proved, if anything. */
export function evidenceOf(
  report: DrillReport,
  totalReplicas: number,
  conditions: Pick<
    DrillEvidence,
    'revision' | 'pipelineRevision' | 'neighbourhood'
  > = {},
): DrillEvidence | undefined {
  if (!provesSomething(report)) return undefined;
  return {
    drillId: report.id,
    ...report.experiment.target,
    environment: report.environment,
    faultType: toBasicFault(report.experiment.fault).type,
    allReplicas: report.injection!.replicas.length >= totalReplicas,
    replicaBound: describeReplicaBound(report.experiment.blastRadius.replicas),
    hypothesisHeld: heldEverywhere(report),
    at: report.endedAt!,
    edges: report.edges,
    intensity: intensityOf(report.experiment.fault),
    ...conditions,
  };
}
