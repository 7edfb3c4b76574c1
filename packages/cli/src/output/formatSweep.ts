import { describeEdge, plain } from '@faultline/core';
import { SweepCell, SweepResult } from '@faultline/plugin-chaos-common';
import { formatTable } from './tables';
import { CiCase } from './writeCiFiles';

/** The edges down the side, since there are more of them than routes. */
function formatGrid({ routes, edges }: SweepResult): string {
  const wordFor = (cell?: SweepCell): string => {
    if (cell?.state === 'broke' && cell.onlyAfter)
      return 'broke, as a fallback';
    return cell?.state.replace('-', ' ') ?? '-';
  };
  return formatTable([
    ['', ...routes.map(({ name }) => name)],
    ...edges.map(({ from, to }) => [
      describeEdge({ from, to }),
      ...routes.map(({ cells }) =>
        wordFor(cells.find(cell => cell.from === from && cell.to === to)),
      ),
    ]),
  ]);
}

export function formatSweep(sweep: SweepResult): string {
  const { findings, routes, notes, edges } = sweep;
  const gaps = routes.flatMap(({ name, problem, cells }) => [
    ...(problem ? [`${name}: ${problem}`] : []),
    ...cells.flatMap(cell =>
      cell.reason
        ? [`${describeEdge(cell)} was not tested. ${cell.reason}`]
        : [],
    ),
  ]);
  const blocks = [
    ...findings
      .filter(({ weakness }) => weakness)
      .map(({ title, isNew, evidence, remedy, replay }) => [
        `${isNew === false ? 'Known weakness' : 'Weakness'}: ${title}`,
        `  ${evidence}`,
        `  ${remedy}`,
        `  Replay: ${replay}`,
      ]),
    findings
      .filter(({ weakness }) => !weakness)
      .map(({ title, evidence }) => `- ${title}. ${evidence}`),
    [...new Set([...gaps, ...notes])].map(line => `- ${line}`),
  ];
  return [
    edges.length > 0 && formatGrid(sweep),
    ...blocks.map(lines => lines.map(plain).join('\n')),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** A test case for each weakness, and for each cell that shows none. */
export function sweepCases({ findings, routes }: SweepResult): CiCase[] {
  const weaknesses = findings
    .filter(({ weakness }) => weakness)
    .map(
      ({ title, isNew, evidence, replay }): CiCase => ({
        name: title,
        problem:
          isNew === false
            ? { kind: 'skipped', message: `Already known. ${evidence}` }
            : { kind: 'failure', message: `${evidence} Replay: ${replay}` },
      }),
    );
  const others = routes.flatMap(({ name, cells }) =>
    cells
      .filter(({ state }) => state !== 'broke')
      .map(
        ({ reason, state, ...edge }): CiCase => ({
          name: `${name} without ${describeEdge(edge)}${
            state === 'degraded' ? ' (degraded)' : ''
          }`,
          problem: reason ? { kind: 'skipped', message: reason } : undefined,
        }),
      ),
  );
  const unswept = routes.flatMap(({ name, problem }): CiCase[] =>
    problem ? [{ name, problem: { kind: 'skipped', message: problem } }] : [],
  );
  return [...weaknesses, ...unswept, ...others];
}
