import {
  SweepCell,
  SweepEdge,
  SweptEdge,
} from '@faultline/plugin-chaos-common';
import { Case, RouteStudy } from './RouteStudy';
import { callsInto } from './timeouts';
import { edgeKey, edgeOf, hasFailed, isOn, Trial } from './Trial';

/** Whether a service failed its own callers in a trial. Undefined where that cannot be told. */
function failedIn(
  service: string,
  trial: Trial,
  study: RouteStudy,
): boolean | undefined {
  const inbound = callsInto(service, trial).filter(({ fault }) => !fault);
  // A call that fails without any fault, such as a look-up that finds nothing, shows nothing.
  const telling = inbound.filter(
    ({ operation }) =>
      !study.controls.most(
        call =>
          call.to === service &&
          call.operation === operation &&
          hasFailed(call),
      ),
  );
  if (telling.length > 0)
    return telling.some(
      call => hasFailed(call) || call.durationMs >= study.slowestMs,
    );
  if (study.outcomeOf(trial) === 'broke') return true;
  const { service: entry = service } = study.request;
  // Those above it have shown that they do not cover for it, so it held by itself.
  const passesFailureOn = [...study.edges.values()].some(edge => {
    const cut =
      edge.from === service && !edge.context.length && study.cutOf(edge);
    return cut && study.broke(cut);
  });
  return (entry === service && inbound.length === 0) || passesFailureOn
    ? false
    : undefined;
}

function judge(
  edge: SweepEdge,
  studies: RouteStudy[],
  cells: SweepCell[],
): SweptEdge {
  const known = studies.flatMap(study => {
    const { cases = [], context } = study.edges.get(edgeKey(edge)) ?? {};
    return context?.length ? [] : cases.map(each => ({ study, each }));
  });
  const resultOf = (study: RouteStudy, each: Case): boolean | undefined => {
    const results = each.trials.map(trial => failedIn(edge.from, trial, study));
    const failures = results.filter(Boolean).length;
    if (!study.verdictOf(each) || results.includes(undefined)) return undefined;
    return failures * 2 === results.length
      ? undefined
      : failures * 2 > results.length;
  };
  const results = known.map(({ study, each }) => ({
    kind: each.target!.kind,
    requests: each.trials.length,
    failed: resultOf(study, each),
  }));
  const unknown = results.filter(({ failed }) => failed === undefined);
  // Holding on some routes says nothing of a fault whose outcome on others is unknown.
  const decided = results.filter(
    ({ kind, failed }) => failed || unknown.every(other => other.kind !== kind),
  );
  const faults = [...Map.groupBy(decided, ({ kind }) => kind)].map(
    ([kind, ofKind]) => ({
      kind,
      requests: ofKind.reduce((sum, { requests }) => sum + requests, 0),
      failures: ofKind.reduce(
        (sum, { requests, failed }) => sum + (failed ? requests : 0),
        0,
      ),
    }),
  );
  const complete =
    !studies[0].settings.replay &&
    known.every(({ study, each }) => study.verdictOf(each)) &&
    cells.every(({ state }) => state !== 'not-tested');
  // As for ordinary drills, only these two are the whole loss of a dependency.
  const isSoft =
    complete &&
    unknown.length === 0 &&
    faults.some(({ kind }) => kind === 'hang' || kind === 'reset');
  const isHard = faults.some(({ failures }) => failures > 0);
  return {
    ...edgeOf(edge),
    strength: (isHard && 'hard') || (isSoft && 'soft') || 'untested',
    faults,
    complete,
  };
}

export function sweptEdges(
  studies: RouteStudy[],
  cells: SweepCell[],
): SweptEdge[] {
  return [...Map.groupBy(cells, edgeKey).values()].map(([edge]) =>
    judge(edge, studies, cells.filter(isOn(edge))),
  );
}
