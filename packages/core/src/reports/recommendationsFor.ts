import {
  DrillReport,
  Experiment,
  targetsOf,
} from '@faultline/plugin-chaos-common';
import { backlogRemedy } from '../drills/judgeBacklog';
import { remedyFor } from '../faults/remedyFor';
import { listed } from '../text/wording';

function moreTraffic(
  { requests, required }: NonNullable<DrillReport['traffic']>,
  { fault, workload, steps }: Experiment,
): string {
  if (requests === 0) return 'Use requests that cross the faulted path.';
  const scaled = (now: number): number =>
    Math.ceil((1.2 * now * required) / requests);
  const longer = steps
    ? 'the steps that met too few requests'
    : `the fault to ${scaled(fault.durationSeconds)} s`;
  return workload.profile === 'existing'
    ? `Lengthen ${longer}, or let the drill send load.`
    : `Raise the rate of the workload to ${scaled(
        workload.rps,
      )} a second, or lengthen ${longer}.`;
}

function afterSweep({ sweep, outstanding, recovery }: DrillReport): string[] {
  return [
    outstanding?.remedy,
    recovery?.recovered === false &&
      'Look at the routes that did not come back, and restart their services if they do not clear by themselves.',
    !sweep!.finished &&
      'To try the rest, repair any route that fails with no fault, or sweep with fewer requests or for longer. If the control group suffered, use ordinary drills, one edge at a time.',
  ].flatMap(step => step || []);
}

/** The next steps after a finished drill, the most urgent first. */
export function recommendationsFor(report: DrillReport): string[] {
  const { verdict, traffic, recovery, experiment } = report;
  if (report.sweep) return afterSweep(report);
  const unproven =
    verdict === 'inconclusive' &&
    (report.steps ?? [report]).some(
      ({ injection }) => injection?.proven === false,
    );
  const steps = [
    report.outstanding?.remedy,
    ...report.preflight.map(check => !check.passed && check.remedy),
    recovery?.recovered === false &&
      `Look at what did not come back, and restart ${report.service} if it does not clear by itself.`,
    report.hypothesisHeld === false &&
      (backlogRemedy(report) ?? remedyFor(experiment)),
    report.stopReason?.rule === 'signals-dark' &&
      "Repair the environment's signals, then run the drill again.",
    report.stopReason?.rule === 'max-duration' &&
      'Find out why the fault was slow to start, or raise the maximum duration.',
    report.stopReason?.rule === 'step-blocked' &&
      'Remove what kept that step from starting, or let it start later.',
    report.stopReason?.rule === 'replicas' &&
      `Find out why other replicas of ${listed(
        targetsOf(experiment),
      )} went down with the faulted ones.`,
    unproven &&
      'Check that the runner works in this environment, and that the workload crosses the faulted path.',
    verdict === 'inconclusive' &&
      !unproven &&
      traffic?.enough === false &&
      (traffic.missingSignal
        ? 'Check that the workload has requests that cross the faulted path. To count them, connect traces, or add request metrics at either end.'
        : moreTraffic(traffic, experiment)),
    verdict === 'inconclusive' &&
      report.routes?.some(({ state }) => state === 'too-few') &&
      'Lengthen the fault, or give the rarest route more weight in the workload.',
    ...(report.signals?.services ?? []).map(
      ({ service, remedy }) =>
        report.coverage?.unread.includes(service) &&
        remedy &&
        `To cover ${service}: ${remedy}`,
    ),
    verdict === 'passed' &&
      `Run this drill again when ${report.service} or its dependencies change.`,
  ];
  return [...new Set(steps.flatMap(step => step || []))];
}
