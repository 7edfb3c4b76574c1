import {
  SWEEP_FINDING_KINDS,
  SWEEP_WEAKNESS_KINDS,
  SweepEdge,
  SweepFinding,
  SweepResult,
} from '@faultline/plugin-chaos-common';
import { largest, sum } from '../math/numbers';
import { breakingSets } from './breakingSets';
import { toSweepTrace } from './describeCase';
import { gridOf, PlannedEdge } from './gridOf';
import { replayCommand } from './replayCommand';
import { routeFindings } from './routeFindings';
import { RouteStudy } from './RouteStudy';
import { sweptEdges } from './sweptEdges';
import { edgeKey, isOn } from './Trial';

function slowestUsualMs(studies: RouteStudy[], edge: SweepEdge): number {
  const calls = studies.flatMap(study => {
    const known = study.edges.get(edgeKey(edge));
    return known ? study.usualFor(known).flatMap(trial => trial.calls) : [];
  });
  return largest(calls.filter(isOn(edge)).map(call => call.durationMs));
}

function findingsOf(studies: RouteStudy[], command: string[]): SweepFinding[] {
  const all = studies.flatMap(study =>
    routeFindings(study).map(finding => ({ ...finding, study })),
  );
  const groups = Map.groupBy(all, finding =>
    finding.kind === 'breaking-set'
      ? finding.trial.faults.map(edgeKey).sort().join()
      : finding.kind + edgeKey(finding),
  );
  const merged = [...groups.values()].map(alike => {
    // A write that was delivered twice is the better evidence.
    const delivered = ({ trial }: (typeof alike)[number]): number =>
      Number(trial.faults.some(({ kind }) => kind === 'lost-reply'));
    const { study, trial, ...finding } =
      alike[0].kind === 'repeated-write'
        ? alike.toSorted((a, b) => delivered(b) - delivered(a))[0]
        : alike[0];
    const trace = toSweepTrace(study, trial);
    return {
      ...finding,
      weakness: SWEEP_WEAKNESS_KINDS.some(kind => kind === finding.kind),
      routes: [...new Set(alike.map(each => each.study.request.name))],
      ...(finding.kind === 'no-timeout' && {
        usualMs: slowestUsualMs(studies, finding),
      }),
      trace,
      replay: replayCommand(command, trace),
    };
  });
  const storms = merged.filter(({ kind }) => kind === 'retry-storm');
  return merged
    .filter(each => each.kind !== 'retries' || !storms.some(isOn(each)))
    .sort(
      (a, b) =>
        SWEEP_FINDING_KINDS.indexOf(a.kind) -
        SWEEP_FINDING_KINDS.indexOf(b.kind),
    );
}

function spaceOf(study: RouteStudy): number {
  const { edges, settings, cases, groups } = study;
  const { size } = edges;
  const sets = [(size * (size - 1)) / 2, (size * (size - 1) * (size - 2)) / 6];
  return (
    cases.length - groups.length + sum(sets.slice(0, settings.maxSetSize - 1))
  );
}

/** What a sweep has shown so far. `command` is the one that runs it, word by word. */
export function resultOf(
  studies: RouteStudy[],
  planned: PlannedEdge[],
  command: string[],
): Pick<SweepResult, 'routes' | 'findings' | 'edges'> & {
  counts: Pick<SweepResult['counts'], 'cases' | 'space'>;
} {
  const grid = gridOf(studies, planned);
  return {
    routes: studies.map((study, index) => ({
      name: study.request.name,
      breakingSets: breakingSets(study, study.cases).map(({ edges }) => edges),
      cells: grid[index].map(cell => ({
        ...cell,
        replay: cell.trace && replayCommand(command, cell.trace),
      })),
      problem:
        study.problem ??
        (study.controls.trials.length > 0 && grid[index].length === 0
          ? 'It made no marked call: it needs none, a cache hides them, or it drops the traceparent header.'
          : undefined) ??
        (study.sets.unsearched
          ? `It survives the loss of so many edges that sets of ${study.sets.unsearched} were not tried.`
          : undefined),
    })),
    findings: findingsOf(studies, command),
    edges: sweptEdges(studies, grid.flat()),
    counts: {
      cases: studies
        .flatMap(({ cases }) => cases)
        .filter(({ trials, misses }) => trials.length + misses > 0).length,
      space: sum(studies.map(spaceOf)),
    },
  };
}
