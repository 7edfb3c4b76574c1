import { Check, ServiceSignal } from '@faultline/plugin-chaos-common';
import { toBasicFault } from '../faults/scenarios';
import { listed } from '../text/wording';
import { checkOf } from './baselineChecks';
import {
  DrillScope,
  isRead,
  isWatchable,
  sendsLoad,
  WatchedService,
} from './DrillScope';

const MAX_PROBLEMS_SHOWN = 10;
/** These hold up the requests that meet them, so the load itself can count them. */
const SHOWS_AS_DELAY = ['latency', 'connection-timeout'];

interface Problem {
  problem: string;
  remedy: string;
}

function problemIn(signals: ServiceSignal[], before = ''): Problem | undefined {
  const more = signals.length - MAX_PROBLEMS_SHOWN;
  return signals.length > 0
    ? {
        problem: [
          before,
          ...signals.slice(0, MAX_PROBLEMS_SHOWN).map(signal => signal.message),
          more > 0 ? `And ${more} more.` : '',
        ]
          .filter(Boolean)
          .join(' '),
        remedy: [
          ...new Set(signals.flatMap(signal => signal.remedy ?? [])),
        ].join(' '),
      }
    : undefined;
}

const signalsOf = (members: WatchedService[]): ServiceSignal[] =>
  members.flatMap(member => member.signal ?? []);

function calleeOf({
  watched,
  step: { target },
}: DrillScope): WatchedService | undefined {
  return watched.find(
    ({ service }) => service === (target.dependency ?? target.service),
  );
}

/** Set where no metric and no trace tells how many requests will meet the fault. */
export function missingCounter(scope: DrillScope): Problem | undefined {
  if (scope.step.consumer) return undefined;
  const { service, dependency } = scope.step.target;
  const callee = calleeOf(scope);
  const isCounted =
    callee && (isRead(callee, scope) || callee.signal?.metrics.length);
  if (scope.path || isCounted || scope.crossingShare > 0) return undefined;
  const far = dependency ?? service;
  return {
    problem: `Nothing counts the calls ${
      dependency ? `from ${service} ` : ''
    }to ${far}: ${
      dependency ? `${service} has` : 'its callers have'
    } no client metrics for them, ${far} has no request metrics, and no trace shows a request of the workload making them.`,
    remedy: `Connect traces, or give ${far} request metrics or its callers client metrics.`,
  };
}

/** A store has no request metrics to find, and its drill can still fail, or show in the load. */
function uncountable(
  scope: DrillScope,
  isConfirmed: boolean,
): Problem | undefined {
  const { experiment, step, callee, runnerCounts, pathMayAppear } = scope;
  const signal = calleeOf(scope)?.signal;
  const showsInLoad =
    sendsLoad(experiment) &&
    SHOWS_AS_DELAY.includes(toBasicFault(step.fault).type);
  const mayAppear = !isConfirmed && (signal?.mayAppear || pathMayAppear);
  return !signal || runnerCounts || showsInLoad || callee?.isStore || mayAppear
    ? undefined
    : missingCounter(scope);
}

function unusable({ watched }: DrillScope): Problem | undefined {
  const judged = watched.filter(member => member.judged);
  const needed = judged.length > 0 ? judged : watched.slice(0, 1);
  const all = signalsOf(watched);
  const seesNothing = all.every(
    ({ state, mayAppear, metrics }) =>
      state === 'unrecognised' && !mayAppear && metrics.length === 0,
  );
  return problemIn(
    signalsOf(needed).filter(signal => signal.blocks || seesNothing),
  );
}

/** Whether what was found lets the drill conclude. Before the baseline has confirmed it, a counter may yet appear. */
export function signalChecks(scope: DrillScope, isConfirmed: boolean): Check[] {
  const { watched, experiment } = scope;
  const read = watched
    .filter(member => isWatchable(member))
    .map(member => member.service);
  const unreadEntries = sendsLoad(experiment)
    ? []
    : watched.filter(member => member.entryPoint && !isWatchable(member));
  const blocker = unusable(scope);
  const lack =
    problemIn(
      signalsOf(unreadEntries).filter(signal => !signal.blocks),
      'The drill sends no load, so it can be judged only at its entry points.',
    ) ?? uncountable(scope, isConfirmed);
  return [
    checkOf(isConfirmed ? 'signals-confirmed' : 'signals-fresh', {
      fine:
        read.length > 0
          ? `${
              isConfirmed ? 'The baseline confirmed the' : 'There are fresh'
            } signals for ${listed(read)}.`
          : 'The source answers.',
      problem: blocker?.problem,
      remedy: blocker?.remedy ?? '',
    }),
    checkOf(isConfirmed ? 'baseline-conclusive' : 'signals-conclusive', {
      fine: isConfirmed
        ? 'The baseline showed nothing that would prevent a verdict.'
        : 'No signal that a verdict needs is known to be missing.',
      problem: !blocker && lack?.problem,
      remedy: lack?.remedy ?? '',
    }),
  ];
}

/** What a preview should say of the signals that the drill will go without. */
export function signalNotes(scope: DrillScope): string[] {
  const unread = scope.watched
    .filter(member => member.judged && !isRead(member, scope))
    .map(member => member.service);
  const missing = !scope.runnerCounts && missingCounter(scope);
  return [
    unread.length > 0 &&
      `The real traffic of ${listed(
        unread,
      )} cannot be read just now. Unless the baseline finds it, no guard watches it, and a pass speaks only for the drill's own requests.`,
    missing &&
      `${missing.problem} Unless that changes, the drill can pass only if the fault shows in its own requests.`,
  ].flatMap(note => note || []);
}
