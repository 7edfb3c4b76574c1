import { DrillReport, StageMeasurements } from '@faultline/plugin-chaos-common';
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

export function reportToMarkdown(report: DrillReport): string {
  const { injection, recovery, comparison } = report;
  const blocks = [
    `# ${text(report.title)}`,
    text(report.summary),
    list([
      `Drill: ${report.id}`,
      `Target: ${report.entityRef} in ${report.environment}`,
      `Started by ${report.startedBy} at ${report.createdAt}`,
      report.reason && `Reason: ${report.reason}`,
      `Verdict: ${report.verdict ?? `none yet (${report.stage})`}`,
      `Cleanup: ${report.cleanup}`,
      report.outstanding?.message,
      ...report.notes,
    ]).join('\n'),
    ...section('Recommendations', list(report.recommendations)),
    ...(report.sweep ? sweepToMarkdown(report.sweep) : []),
    ...section(
      'Proof',
      list([
        injection &&
          `The ${
            injection.runner
          } runner injected into ${injection.replicas.join(', ')} at ${
            injection.start
          }.`,
        injection?.end && `The fault was seen to be gone at ${injection.end}.`,
        ...(injection?.evidence.map(item => item.message) ?? []),
        report.traffic?.message,
      ]),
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
          bound.subject,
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
