import {
  describeExperiment,
  DrillReport,
  endOfStep,
  StageMeasurements,
  StepReport,
} from '@faultline/plugin-chaos-common';
import { diagnosisToMarkdown } from './diagnosisToMarkdown';
import {
  describeCounts,
  formatFigure,
  formatObserved,
  formatPercentile,
  formatShare,
} from '../text/format';
import { secondsOfStage } from '../drills/hypothesisBounds';
import { list, section, table, text } from '../text/markdown';
import { sweepToMarkdown } from './sweepToMarkdown';
import { nameSteps } from '../text/steps';

function stageRow(name: string, stage: StageMeasurements | null): string[][] {
  if (!stage?.users) return [];
  const { requests, failures, successRate, p95Ms, p99Ms, p95Range, p99Range } =
    stage.users;
  return [
    [
      `${name} (${formatFigure(secondsOfStage(stage), 'seconds')})`,
      `${requests}`,
      `${failures ?? 'unknown'}`,
      successRate === null ? 'unknown' : formatShare(successRate),
      formatPercentile(p95Ms, p95Range),
      formatPercentile(p99Ms, p99Range),
    ],
  ];
}

function proofOf({
  injection,
  traffic,
}: Pick<StepReport, 'injection' | 'traffic'>): string[] {
  if (!injection) return [];
  const { runner, replicas, start, end, evidence } = injection;
  return [
    `The ${runner} runner injected into ${replicas.join(', ')} at ${start}.`,
    end && `The fault was seen to be gone at ${end}.`,
    ...evidence.map(item => item.message),
    traffic?.message,
  ].flatMap(line => line ?? []);
}

function stepsTable(steps: StepReport[]): string[] {
  const origin = Date.parse(steps[0].underChaos?.start ?? '');
  const since = (time: string): number =>
    Math.round((Date.parse(time) - origin) / 1000);
  return table(
    ['Step', 'Fault', 'Planned', 'Live', 'Hypothesis', 'Status'],
    steps.map((step, index) => {
      const { title, startAfterSeconds, underChaos, hypothesisHeld } = step;
      const held = hypothesisHeld ? 'held' : 'broke';
      return [
        `${index + 1}`,
        title,
        `${startAfterSeconds} to ${endOfStep(step)} s`,
        underChaos
          ? `${since(underChaos.start)} to ${since(underChaos.end)} s`
          : 'not measured',
        hypothesisHeld === null ? 'not tested' : held,
        step.status.replace('-', ' '),
      ];
    }),
  );
}

export function reportToMarkdown(report: DrillReport): string {
  const { steps = [], recovery, comparison } = report;
  const isOne = steps.length <= 1;
  const blocks = [
    `# ${text(report.title)}`,
    text(report.summary),
    list([
      `Drill: ${report.id}`,
      `Target: ${report.entityRef} in ${report.environment}`,
      `Started by ${report.startedBy} at ${report.createdAt}`,
      report.stoppedBy && `Stopped by ${report.stoppedBy}`,
      report.reason && `Reason: ${report.reason}`,
      `Verdict: ${report.verdict ?? `none yet (${report.stage})`}`,
      `Cleanup: ${report.cleanup}`,
      report.outstanding?.message,
      ...report.notes,
    ]).join('\n'),
    ...section('Recommendations', list(report.recommendations)),
    ...(report.sweep ? sweepToMarkdown(report.sweep) : []),
    ...section(
      'The experiment',
      list(
        (report.sweep ? [] : describeExperiment(report.experiment)).map(
          ({ title, settings }) =>
            `${title}. ${settings.map(pair => pair.join(': ')).join('; ')}`,
        ),
      ),
    ),
    ...section('Steps', isOne ? [] : stepsTable(steps)),
    ...section(
      'Proof',
      list(
        isOne
          ? proofOf(report)
          : steps.flatMap((step, index) =>
              proofOf(step).map(line => `Step ${index + 1}: ${line}`),
            ),
      ),
    ),
    ...section(
      'Users',
      table(
        ['Stage', 'Requests', 'Failed', 'Success rate', 'p95', 'p99'],
        [
          ...stageRow('Baseline', report.baseline),
          ...stageRow('Under chaos', report.underChaos),
        ],
      ),
    ),
    ...section(
      'Routes under chaos',
      table(
        ['Where', 'Route', 'Requests', 'Failed', 'Result'],
        (report.routes ?? []).map(
          ({ subject, route, requests, failures, state }) => [
            subject,
            route,
            `${requests}`,
            `${failures}`,
            state.replace('-', ' '),
          ],
        ),
      ),
    ),
    ...section(
      'What the verdict does not cover',
      list(report.coverage?.limits ?? []),
    ),
    ...section(
      'Signals',
      list(report.signals?.services.map(({ message }) => message) ?? []),
    ),
    ...section(
      'Bounds',
      table(
        ['Where', 'Figure', 'Bound', 'Observed', 'Held'],
        report.bounds.map(bound => [
          bound.steps
            ? `${bound.subject}, during ${nameSteps(bound.steps)}`
            : bound.subject,
          bound.route ?? bound.label,
          `${bound.direction.replace('-', ' ')} ${formatFigure(
            bound.limit,
            bound.unit,
          )}`,
          `${formatObserved(bound)}${
            bound.counts ? ` (failed: ${describeCounts(bound.counts)})` : ''
          }`,
          bound.held ? 'yes' : 'no',
        ]),
      ),
    ),
    ...section(
      'Recovery',
      list(
        recovery?.recovered
          ? [`Recovered after ${recovery.seconds} s.`]
          : recovery?.outstanding ?? [],
      ),
    ),
    ...section(
      'Edges',
      list(
        (report.edges ?? []).map(
          ({ dependent, dependency, message }) =>
            `${dependent} to ${dependency}: ${message}`,
        ),
      ),
    ),
    ...section(
      'Previous run',
      list([
        comparison &&
          `${comparison.summary} It was drill ${comparison.drillId}, at ${comparison.at}.`,
        ...(comparison?.changes ?? []).map(
          ({ label, unit, before, now, trend }) =>
            `${label}: ${formatFigure(before, unit)} then, ${formatFigure(
              now,
              unit,
            )} now (${trend}).`,
        ),
      ]),
    ),
    ...diagnosisToMarkdown(report.diagnosis),
    ...section(
      'Services in reach',
      table(
        ['Service', 'Role', 'State'],
        report.reach.map(({ service, role, state }) => [service, role, state]),
      ),
    ),
    ...section(
      'Pre-flight',
      list(
        report.preflight.map(
          check => `${check.passed ? 'Passed' : 'Failed'}: ${check.message}`,
        ),
      ),
    ),
  ];
  return `${blocks.join('\n\n')}\n`;
}
