import { SweepFinding, SweepResult } from '@faultline/plugin-chaos-common';
import { describeEdge } from '../sweeps/describeCase';
import { list, section, table, text } from '../text/markdown';

function describeFinding(finding: SweepFinding): string {
  const { title, isNew, evidence, remedy, routes, trace, replay } = finding;
  return [
    `### ${text(title)}${isNew === false ? ' (already known)' : ''}`,
    list([
      evidence,
      remedy,
      `Routes: ${routes.join(', ')}`,
      `Trace: ${trace.traceId}`,
    ]).join('\n'),
    // Indented, since a name could close a fence.
    `Replay it:\n\n    ${replay.replace(/\p{Cc}/gu, ' ')}\n`,
  ].join('\n\n');
}

/** The sections of a sweep's report. */
export function sweepToMarkdown(sweep: SweepResult): string[] {
  const { findings, routes, notes, counts } = sweep;
  const cells = routes.flatMap(({ name, cells: own }) =>
    own.map(cell => ({ ...cell, name })),
  );
  return [
    ...section(
      'Weaknesses',
      findings.filter(({ weakness }) => weakness).map(describeFinding),
    ),
    ...section(
      'Routes',
      table(
        ['Route', 'Broken by'],
        routes.map(({ name, breakingSets, problem }) => [
          name,
          [
            ...breakingSets.map(set => set.map(describeEdge).join(' with ')),
            ...(problem ? [problem] : []),
          ].join('; ') || 'nothing that was tried',
        ]),
      ),
    ),
    ...section(
      'Worth knowing',
      list(
        findings
          .filter(({ weakness }) => !weakness)
          .map(({ title, evidence }) => `${title}. ${evidence}`),
      ),
    ),
    ...section(
      'Not tested',
      table(
        ['Route', 'Call', 'Why'],
        cells
          .filter(({ state }) => state === 'not-tested')
          .map(cell => [cell.name, describeEdge(cell), cell.reason!]),
      ),
    ),
    ...section(
      'The search',
      list([
        `${counts.cases} of ${counts.space} possible cases were run, in ${counts.requests} requests.`,
        `${counts.controlFailures} of the control group's ${counts.controls} requests failed.`,
        ...notes,
      ]),
    ),
  ];
}
