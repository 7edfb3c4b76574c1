import {
  SweepCell,
  SweepEdge,
  UnmarkedTraffic,
} from '@faultline/plugin-chaos-common';
import { toSweepCase, toSweepTrace } from './describeCase';
import { KnownEdge, RouteStudy } from './RouteStudy';
import { edgeKey, edgeOf, isOn, SEVERITY } from './Trial';

/** An edge that a sweep knows of. */
export interface PlannedEdge extends SweepEdge {
  /** Why it has no proxy, or why a mark may not cross it, as a sentence. */
  obstacle?: string;
  unmarked?: UnmarkedTraffic;
}

function notTested(edge: SweepEdge, why: string): SweepCell {
  return {
    ...edgeOf(edge),
    state: 'not-tested',
    reason: `${why} An ordinary connection-timeout drill from ${edge.from} to ${edge.to} would test it.`,
    cases: [],
  };
}

function whyUnseen({ from, to, obstacle, unmarked }: PlannedEdge): string {
  if (obstacle) return obstacle;
  if (unmarked?.opaque)
    return `${from} speaks TLS or another protocol than HTTP to ${to}, so no mark can be read.`;
  return unmarked?.calls
    ? `Calls crossed this edge, but none had a mark: ${from}, or a service before it, does not pass the traceparent header on, or these routes do not make the call.`
    : 'No request made this call: a cache hides it, or these routes do not need it.';
}

function cellOf(study: RouteStudy, edge: KnownEdge): SweepCell {
  const trials = edge.cases.flatMap(each => study.verdictOf(each) ?? []);
  const [worst] = trials.toSorted(
    (a, b) => SEVERITY[study.outcomeOf(b)] - SEVERITY[study.outcomeOf(a)],
  );
  const cases = trials.map(trial => toSweepCase(study, trial));
  const onlyAfter = edge.context.length ? edge.context.map(edgeOf) : undefined;
  const missing = edge.cases.find(each => !study.verdictOf(each));
  if (!worst || (missing && study.outcomeOf(worst) !== 'broke'))
    return {
      ...notTested(
        edge,
        edge.cases.some(each => each.misses && !study.verdictOf(each))
          ? 'The call was seen, but not on the requests that were to fault it: a cache may hide it.'
          : 'The sweep ended before it had tried every fault here.',
      ),
      cases,
      onlyAfter,
    };
  return {
    ...edgeOf(edge),
    state: study.outcomeOf(worst),
    onlyAfter,
    cases,
    trace: toSweepTrace(study, worst),
  };
}

function servicesReached({ request, edges }: RouteStudy): string[] {
  return [...edges.values()]
    .flatMap(({ from, to }) => [from, to])
    .concat(request.service ?? []);
}

/**
 * Each route's cells. An edge that no marked call crossed is "not tested" for each route that may
 * use it: where traces say so, or else where the route comes to its caller.
 */
export function gridOf(
  studies: RouteStudy[],
  planned: PlannedEdge[],
): SweepCell[][] {
  const swept = studies.filter(({ problem }) => !problem);
  const cells = new Map(
    swept.map(study => [
      study,
      [...study.edges.values()].map(edge => cellOf(study, edge)),
    ]),
  );
  const reached = new Map(swept.map(each => [each, servicesReached(each)]));
  for (const edge of studies[0].settings.replay ? [] : planned) {
    const lacking = swept.filter(({ edges }) => !edges.has(edgeKey(edge)));
    const traced = lacking.filter(
      ({ request, unmarked }) =>
        request.crosses?.some(isOn(edge)) || unmarked.has(edgeKey(edge)),
    );
    const near = lacking.filter(each => reached.get(each)!.includes(edge.from));
    const isSeen = lacking.length < swept.length;
    const suspects = [traced, ...(isSeen ? [] : [near, lacking])].find(
      some => some.length > 0,
    );
    for (const study of suspects ?? [])
      cells
        .get(study)!
        .push(
          notTested(
            edge,
            isSeen && !study.unmarked.has(edgeKey(edge))
              ? 'Traces show this call behind the route, but no marked request made it: a cache may hide it.'
              : whyUnseen(edge),
          ),
        );
  }
  return studies.map(study => cells.get(study) ?? []);
}
