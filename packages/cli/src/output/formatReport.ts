import { plain } from '@faultline/core';
import { DrillReport } from '@faultline/plugin-chaos-common';
import { formatTable } from './tables';

/** The gist of a report: what happened, and what to do next. */
export function formatReport(report: DrillReport): string {
  const { outstanding } = report;
  const advice = [
    ...report.preflight
      .filter(check => !check.passed)
      .map(({ message, remedy }) => `${message} ${remedy ?? ''}`),
    ...(outstanding ? [`${outstanding.message} ${outstanding.remedy}`] : []),
    ...report.recommendations,
  ];
  return [
    plain(report.summary),
    formatTable([
      ['Drill', report.id],
      ['Experiment', report.title],
      ['Environment', report.environment],
      report.verdict ? ['Verdict', report.verdict] : ['Stage', report.stage],
      ['Cleanup', report.cleanup],
    ]),
    [...new Set(advice)].map(line => `- ${plain(line).trim()}`).join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}
