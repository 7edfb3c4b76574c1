import { DrillReport, Measurement } from '@faultline/plugin-chaos-common';
import { diagnosisToMarkdown } from '../diagnosis/drill/diagnosisToMarkdown';
import { formatFigure } from './format';
import { list, section, table, text } from './markdown';

function stageRow(
  name: string,
  users: Measurement | null | undefined,
): string[][] {
  if (!users) return [];
  const figure = (value: number | null, unit: 'share' | 'ms'): string =>
    value === null ? 'unknown' : formatFigure(value, unit);
  return [
    [
      name,
      `${users.requests}`,
      figure(users.successRate, 'share'),
      figure(users.p95Ms, 'ms'),
      figure(users.p99Ms, 'ms'),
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
        ['Stage', 'Requests', 'Success rate', 'p95', 'p99'],
        [
          ...stageRow('Baseline', report.baseline?.users),
          ...stageRow('Under chaos', report.underChaos?.users),
        ],
      ),
    ),
    ...section(
      'Bounds',
      table(
        ['Where', 'Figure', 'Bound', 'Observed', 'Held'],
        report.bounds.map(
          ({ subject, label, direction, limit, observed, unit, held }) => [
            subject,
            label,
            `${direction.replace('-', ' ')} ${formatFigure(limit, unit)}`,
            formatFigure(observed, unit),
            held ? 'yes' : 'no',
          ],
        ),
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
