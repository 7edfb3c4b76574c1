import { SweepResult } from '@faultline/plugin-chaos-common';
import { counted } from '../text/wording';

export function weaknessesOf({
  findings,
}: SweepResult): SweepResult['findings'] {
  return findings.filter(({ weakness }) => weakness);
}

/** A sweep that tested nothing, or did not finish, is no pass. */
export function judgeSweep(
  sweep: SweepResult,
): 'passed' | 'failed' | 'inconclusive' {
  if (weaknessesOf(sweep).length > 0) return 'failed';
  const isTested = sweep.routes.some(({ cells }) =>
    cells.some(({ state }) => state !== 'not-tested'),
  );
  return sweep.finished && isTested ? 'passed' : 'inconclusive';
}

/** What it found and what it did not test, as a clause. */
export function summariseSweep(sweep: SweepResult): string {
  const { routes, counts, seconds } = sweep;
  const weaknesses = weaknessesOf(sweep);
  const known = weaknesses.filter(({ isNew }) => isNew === false).length;
  const cells = routes.flatMap(route => route.cells);
  const inState = (state: string): number =>
    cells.filter(cell => cell.state === state).length;
  const unswept = routes.filter(route => route.problem && !route.cells.length);
  const limits = [
    inState('degraded') && `${counted(inState('degraded'), 'cell')} degraded`,
    inState('not-tested') &&
      `${inState('not-tested')} of ${counted(cells.length, 'cell')} not tested`,
    unswept.length && `${counted(unswept.length, 'route')} not swept`,
  ].filter(Boolean);
  return `${weaknesses.length || 'no'} ${
    weaknesses.length > 1 ? 'weaknesses' : 'weakness'
  }${known ? ` (${known} already known)` : ''} in ${counted(
    counts.cases,
    'case',
  )} on ${counted(routes.length - unswept.length, 'route')} over ${Math.round(
    seconds,
  )} s${limits.length > 0 ? `, with ${limits.join(' and ')}` : ''}`;
}
