import {
  SweepEdge,
  SweepFinding,
  SweepFindingKind,
} from '@faultline/plugin-chaos-common';
import { sum } from '../math/numbers';
import { counted, listed } from '../text/wording';
import { BreakingSet, breakingSets } from './breakingSets';
import { describeEdge, describeFault, describeMs } from './describeCase';
import { fieldsIn } from './partsOf';
import { BURST, repeatedWrite, Retries, retriesOf } from './retries';
import { Case, KnownEdge, RouteStudy } from './RouteStudy';
import { callsInto, leftEarly, waitedForEver } from './timeouts';
import { callsUnder, edgeKey, hasFailed, holdsCalls, Trial } from './Trial';

/** Attempts that are too many: multiplied along a chain, in a burst, or even with back-off. */
const STORM = { multiplied: 4, burst: BURST, patient: 8 };

const BACK_OFF = {
  none: 'with no back-off',
  fixed: 'with a fixed pause',
  growing: 'with a growing back-off',
};

export type RouteFinding = SweepEdge &
  Pick<SweepFinding, 'title' | 'evidence' | 'remedy' | 'attempts'> & {
    kind: SweepFindingKind;
    trial: Trial;
  };

function under({ request }: RouteStudy, { faults, answer }: Trial): string {
  return `With ${listed(faults.map(describeFault))}, ${request.name} gave ${
    answer.said
  } after ${describeMs(answer.durationMs)}.`;
}

function* timeoutFindings(
  study: RouteStudy,
  edge: KnownEdge,
  { target, trials }: Case,
): Generator<RouteFinding> {
  const { from, to } = edge;
  const [trial] = trials;
  if (waitedForEver(target!, trial)) {
    const { patienceSeconds } = study.settings;
    yield {
      kind: 'no-timeout',
      from,
      to,
      trial,
      title: `${from} calls ${to} with no timeout`,
      evidence: `${from} was still waiting for ${
        callsUnder(target!, trial)[0].operation
      } after ${patienceSeconds} s, when the sweep let go of the call.`,
      remedy: `Give the calls from ${from} to ${to} a timeout that is shorter than its own callers wait.`,
    };
    return;
  }
  // Where a cancellation is passed on, the sign is a fallback that works but is never reached.
  const cut = study.cutOf(edge);
  const covered = cut && study.verdictOf(cut);
  const hasFallback =
    !!covered && !callsInto(from, covered).some(call => hasFailed(call));
  const leavings = trials.map(each =>
    leftEarly(target!, study.asCallersSawIt(each)),
  );
  if (
    trials.length < 2 ||
    !leavings.every(left => left && (left.wasOutlived || hasFallback))
  )
    return;
  const { call, wasOutlived } = leavings[0]!;
  const waited = callsUnder(target!, trial);
  yield {
    kind: 'inverted-timeouts',
    from: call.from,
    to: call.to,
    trial,
    title: `${call.from} gives up on ${call.to} before the timeout of ${from} for ${to}`,
    evidence: `${call.from} left after ${describeMs(call.durationMs)}, and ${
      wasOutlived
        ? `${from} waited for ${to} for ${describeMs(
            waited[0].durationMs,
          )} an attempt, ${counted(waited.length, 'time')}`
        : `the fallback of ${from} for ${to} never had its turn`
    }.`,
    remedy: `Make the timeout of ${from} for ${to}, with its retries, shorter than that of ${call.from} for ${call.to}.`,
  };
}

function isStorm({ total, own, backOff }: Retries, studied: Case): boolean {
  if (total > own) return total >= STORM.multiplied;
  // Attempts that each wait for a timeout are no burst.
  const isBurst = backOff === 'none' && !holdsCalls(studied.target!.kind);
  return own >= (isBurst ? STORM.burst : STORM.patient);
}

function* retryFindings(
  study: RouteStudy,
  edge: KnownEdge,
  studied: Case,
): Generator<RouteFinding> {
  const { from, to } = edge;
  const { target, trials } = studied;
  // The fewest, since a transport may add attempts of its own on a connection that it had kept.
  const [{ trial, retries }] = trials
    .map(each => ({
      trial: each,
      retries: retriesOf(target!, each, study.usualFor(edge)),
    }))
    .sort(
      ({ retries: a }, { retries: b }) =>
        a.total - b.total || sum(a.pausesMs) - sum(b.pausesMs),
    );
  const { total, own, backOff, pausesMs } = retries;
  if (own < 2) return;
  const storm = isStorm(retries, studied);
  const pauses =
    backOff === 'none' ? '' : ` (${listed(pausesMs.map(describeMs), 4)})`;
  yield {
    kind: storm ? 'retry-storm' : 'retries',
    from,
    to,
    trial,
    attempts: own,
    title: storm
      ? `One failing call from ${from} to ${to} becomes ${total}`
      : `${from} tries ${to} ${own} times, ${BACK_OFF[backOff]}`,
    evidence: `Under ${describeFault(target!)}, ${from} made ${own} attempts ${
      BACK_OFF[backOff]
    }${pauses}${
      total > own
        ? `, and was itself called ${Math.floor(
            total / own,
          )} times as often as usual, so ${to} got ${total} calls for one`
        : ''
    }.`,
    remedy:
      'Retry in one layer of a chain only, at most twice, with a growing and randomised pause.',
  };
}

function* writeFindings(
  study: RouteStudy,
  edge: KnownEdge,
  { trials }: Case,
): Generator<RouteFinding> {
  const seen = trials.map(each => repeatedWrite(each, study.usualFor(edge)));
  if (seen.includes(undefined)) return;
  const calls = seen[0]!;
  const [{ from, to, operation, key }] = calls;
  const delivered = calls.filter(call => call.delivered).length;
  yield {
    kind: 'repeated-write',
    from,
    to,
    trial: trials[0],
    title: `${from} sends a write to ${to} more than once`,
    evidence: `With ${listed(
      trials[0].faults.map(describeFault),
    )}, ${operation} was sent ${calls.length} times, ${
      key ? 'each with another' : 'with no'
    } idempotency key. ${
      delivered > 1
        ? `${to} received ${delivered} of them.`
        : `${from} could not know whether the first had taken effect.`
    }`,
    remedy: `Send the same Idempotency-Key header with every attempt, and have ${to} honour it. Or do not repeat this call.`,
  };
}

function* degradedFindings(
  study: RouteStudy,
  { from, to }: KnownEdge,
  trial: Trial,
): Generator<RouteFinding> {
  if (study.outcomeOf(trial) !== 'degraded') return;
  const lost = study.controls.lostIn(trial);
  const fields = fieldsIn(lost);
  yield {
    kind: 'degraded',
    from,
    to,
    trial,
    title: `Replies lose content when ${describeEdge({ from, to })} fails`,
    evidence: `${under(study, trial)} Its body lacked ${
      fields.length > 0 ? listed(fields, 5) : counted(lost.length, 'word')
    }, which the control group's always had.`,
    remedy:
      'If that is the fallback that you meant, nothing. Otherwise answer with an error, so that the loss is counted.',
  };
}

/** The edge of a fallback that was called, and that needed the failed edge too. */
function fallbackThrough(
  study: RouteStudy,
  { edges: [failed], trial }: BreakingSet,
): SweepEdge | undefined {
  const above = new Set([failed.from]);
  for (const service of above)
    callsInto(service, trial).forEach(({ from }) => above.add(from));
  const usual = study.controls.trials.flatMap(({ calls }) =>
    calls.map(edgeKey),
  );
  return trial.calls.find(
    call => above.has(call.to) && !usual.includes(edgeKey(call)),
  );
}

function* setFindings(
  study: RouteStudy,
  set: BreakingSet,
): Generator<RouteFinding> {
  const { edges, trial } = set;
  const { from, to } = edges.at(-1)!;
  const about = { from, to, trial, evidence: under(study, trial) };
  const fallback = edges.length === 1 && fallbackThrough(study, set);
  if (fallback || (edges.length > 1 && edges.every(edge => edge.to === to)))
    yield {
      ...about,
      kind: 'shared-dependency',
      title: fallback
        ? `The fallback ${describeEdge(
            fallback,
          )} needs ${to}, as its primary does`
        : `${listed(
            edges.map(edge => edge.from),
          )} stand in for each other, but all need ${to}`,
      remedy: `Give the fallback an answer that does not come from ${to}.`,
    };
  else if (edges.length > 1)
    yield {
      ...about,
      kind: 'breaking-set',
      title: `${listed(edges.map(describeEdge))} break a route together`,
      remedy:
        'Check that they do not fail for one cause, such as a zone or a release.',
    };
  if (edges.length === 1)
    yield {
      ...about,
      kind: 'hard-dependency',
      title: `Requests fail when ${from} cannot use ${to}`,
      remedy: `Give ${from} a fallback for ${to}, such as a cached or reduced answer. If there can be none, accept this finding.`,
    };
}

/** All that the settled cases of one route show. */
export function routeFindings(study: RouteStudy): RouteFinding[] {
  const found: RouteFinding[] = [];
  for (const edge of study.edges.values())
    for (const studied of edge.cases) {
      const trial = study.verdictOf(studied);
      if (trial)
        found.push(
          ...timeoutFindings(study, edge, studied),
          ...retryFindings(study, edge, studied),
          ...writeFindings(study, edge, studied),
          ...degradedFindings(study, edge, trial),
        );
    }
  // A hang that breaks the route for want of a timeout is told as that, and hides no larger set.
  const explained = found
    .filter(({ kind }) => kind === 'no-timeout' || kind === 'inverted-timeouts')
    .map(({ trial }) => trial);
  const others = study.cases.filter(
    ({ trials }) => !trials.some(trial => explained.includes(trial)),
  );
  return [
    ...breakingSets(study, others).flatMap(set => [...setFindings(study, set)]),
    ...found,
  ];
}
