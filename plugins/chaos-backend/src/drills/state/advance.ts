import { Check, Stage, StopReason } from '@faultline/plugin-chaos-common';
import { Drill, holdsReach, InjectionState, locksTarget } from './Drill';
import { DrillEvent, Intent } from './DrillEvent';
import { Removal } from './Removal';

const BEFORE_INJECTION: Drill['activity'][] = [
  'queued',
  'checking',
  'starting-load',
  'measuring',
  'rechecking',
];

function enter(
  stage: Stage,
  at: string,
  until: string | null = null,
): Partial<Drill> {
  return { stage, stageStartedAt: at, stageEndsAt: until };
}

function noting({ notes }: Drill, ...more: string[]): Partial<Drill> {
  return { notes: [...new Set([...notes, ...more])] };
}

function changing(
  { injections }: Drill,
  chosen: (injection: InjectionState) => boolean,
  change: (injection: InjectionState) => Partial<InjectionState>,
): InjectionState[] {
  return injections.map(each =>
    chosen(each) ? { ...each, ...change(each) } : each,
  );
}

function intended(intent: Intent, at: string): InjectionState {
  return { ...intent, start: at, end: null, status: 'intended', problem: null };
}

function mayBeLive({ status }: InjectionState): boolean {
  return status === 'intended' || status === 'active';
}

function afterRemoval(
  { service, end }: InjectionState,
  removal: Removal,
): Partial<InjectionState> {
  return removal.goneAt === undefined
    ? {
        status: 'stuck',
        end: null,
        problem: `The fault on ${service} was not seen to end. ${removal.doubt}`,
      }
    : {
        status: 'removed',
        end: end ?? new Date(removal.goneAt).toISOString(),
        problem: null,
      };
}

/** Where the effect outlived the runner's word, that word confirms nothing, so it is not asked again. */
function removing(drill: Drill): Partial<Drill> {
  const injections = changing(
    drill,
    ({ status }) => status !== 'lingering',
    () => ({ status: 'removing' }),
  );
  return {
    injections,
    activity: injections.some(({ status }) => status === 'removing')
      ? 'removing'
      : 'releasing',
  };
}

function whenRemoved(
  { isAbandoned }: Drill,
  injections: InjectionState[],
): Drill['activity'] {
  if (injections.some(({ status }) => status === 'removing')) return 'removing';
  if (isAbandoned) return 'releasing';
  return injections.every(({ status }) => status === 'removed')
    ? 'recovering'
    : 'judging';
}

function ending({ verdict, stopReason }: Drill, at: string): Partial<Drill> {
  return {
    ...enter('done', at),
    activity: 'done',
    endedAt: at,
    verdict: verdict ?? (stopReason ? 'aborted' : 'refused'),
  };
}

/** The first reason stands. A person who comes after a guard is named too. */
function afterStop(drill: Drill, reason: StopReason): Partial<Drill> | false {
  const { activity, stopReason, stoppedBy } = drill;
  if (!stopReason)
    return {
      stopReason: reason,
      stoppedBy: reason.by,
      activity: BEFORE_INJECTION.includes(activity) ? 'releasing' : activity,
    };
  return (
    !stoppedBy &&
    !!reason.by && {
      stoppedBy: reason.by,
      ...noting(drill, `Then ${reason.message}`),
    }
  );
}

function afterFailure(
  drill: Drill,
  { reason, firstReason }: Extract<DrillEvent, { type: 'failed' }>,
  at: string,
): Partial<Drill> {
  if (drill.activity === 'releasing')
    return { ...ending(drill, at), ...noting(drill, reason.message) };
  const abandoned = {
    isAbandoned: true,
    stopReason: drill.stopReason ?? firstReason,
  };
  if (drill.activity === 'injecting' || drill.activity === 'guarding')
    return { ...abandoned, ...removing(drill) };
  return {
    ...abandoned,
    activity: 'releasing',
    injections: changing(
      drill,
      ({ status }) => status === 'removing',
      each => afterRemoval(each, { doubt: reason.message }),
    ),
  };
}

function afterInterruption(drill: Drill, at: string): Partial<Drill> {
  const message = `The backend that ran it stopped answering during the ${drill.stage} stage.`;
  return {
    ...(drill.stopReason
      ? noting(drill, message)
      : { stopReason: { kind: 'interrupted', message, at } }),
    ...removing(drill),
    isAbandoned: true,
    verdict: null,
  };
}

/** What can still happen once a drill has given up its reach. */
function lateChanges(
  drill: Drill,
  event: DrillEvent,
  at: string,
): Partial<Drill> | false {
  switch (event.type) {
    case 'diagnosed':
      return (
        drill.activity === 'diagnosing' && {
          // It ended when it gave up its reach, so that drills of one target end in the order in which they ran.
          ...ending(drill, drill.stageStartedAt),
          ...noting(drill, ...event.notes),
          diagnosis: event.diagnosis,
        }
      );
    case 'swept': {
      const isSwept = ({ id, status }: InjectionState): boolean =>
        id === event.id && status === 'stuck';
      return (
        drill.injections.some(isSwept) && {
          injections: changing(drill, isSwept, each =>
            afterRemoval(each, event),
          ),
          ...noting(
            drill,
            `The sweeper confirmed at ${at} that the fault is gone.`,
          ),
        }
      );
    }
    case 'lock-released':
      return (
        drill.injections.some(locksTarget) && {
          injections: changing(drill, locksTarget, () => ({
            status: 'released',
          })),
          ...noting(
            drill,
            `${event.by} released the lock at ${at}${
              event.reason ? `: ${event.reason}` : '.'
            }`,
          ),
        }
      );
    default:
      return false;
  }
}

function changes(
  drill: Drill,
  event: DrillEvent,
  at: string,
): Partial<Drill> | false {
  const { activity } = drill;
  const isUnderChaos = activity === 'injecting' || activity === 'guarding';
  const isNamed = ({ id }: InjectionState): boolean =>
    'id' in event && id === event.id;
  const allPassed = (checks: Check[]): boolean =>
    checks.every(check => check.passed);
  switch (event.type) {
    case 'claimed':
      return (
        activity === 'queued' && {
          activity: 'checking',
          ...enter('preflight', at),
        }
      );
    case 'checked':
      return (
        (activity === 'checking' ||
          (BEFORE_INJECTION.includes(activity) &&
            !allPassed(event.checks))) && {
          preflight: event.checks,
          ...(allPassed(event.checks)
            ? { activity: 'starting-load', ...enter('baseline', at) }
            : { activity: 'releasing' }),
        }
      );
    case 'load-started':
      return (
        activity === 'starting-load' && {
          activity: 'measuring',
          ...enter('baseline', at),
        }
      );
    case 'measuring':
      return (
        (event.until !== drill.stageEndsAt ||
          event.waitingFor !== drill.waitingFor) && {
          stageEndsAt: event.until,
          waitingFor: event.waitingFor,
        }
      );
    case 'measured':
      return (
        activity === 'measuring' && {
          activity: allPassed(event.checks) ? 'rechecking' : 'releasing',
          baseline: event.baseline,
          signals: event.signals,
          preflight: [...drill.preflight, ...event.checks],
          waitingFor: undefined,
        }
      );
    case 'silenced':
      return { silenceId: event.silenceId };
    case 'intended':
      return (
        activity === 'rechecking' && {
          activity: 'injecting',
          ...enter('inject', at),
          preflight: event.checks,
          injections: event.injections.map(each => intended(each, at)),
        }
      );
    case 'withdrawn':
      return (
        activity === 'injecting' && {
          activity: 'releasing',
          injections: [],
          stopReason: drill.stopReason ?? event.reason,
          stoppedBy: drill.stoppedBy ?? event.reason.by,
        }
      );
    case 'step-intended':
      return (
        activity === 'guarding' &&
        !drill.stopReason &&
        drill.injections.every(({ step }) => step !== event.injection.step) && {
          injections: [...drill.injections, intended(event.injection, at)],
        }
      );
    case 'step-withdrawn':
      return (
        activity === 'guarding' && {
          injections: drill.injections.filter(
            each => !isNamed(each) || each.status !== 'intended',
          ),
        }
      );
    case 'fault-active':
      return (
        isUnderChaos &&
        drill.injections.some(
          each => isNamed(each) && each.status === 'intended',
        ) && {
          activity: 'guarding',
          stageEndsAt: event.until,
          injections: changing(drill, isNamed, () => ({ status: 'active' })),
        }
      );
    case 'searched':
      return { sweep: event.sweep };
    case 'step-over':
      return (
        isUnderChaos && {
          injections: changing(
            drill,
            each => isNamed(each) && mayBeLive(each),
            () => ({ status: 'removing' }),
          ),
        }
      );
    case 'fault-over':
      return (
        isUnderChaos && {
          injections: changing(drill, mayBeLive, () => ({
            status: 'removing',
          })),
          activity: 'removing',
          ...enter('recovery', at),
        }
      );
    case 'removal-ended': {
      const injections = changing(
        drill,
        each => isNamed(each) && each.status === 'removing',
        each => afterRemoval(each, event.removal),
      );
      return (
        (isUnderChaos || activity === 'removing') && {
          injections,
          activity: isUnderChaos ? activity : whenRemoved(drill, injections),
        }
      );
    }
    case 'recovering':
      return activity === 'recovering' && enter('recovery', at, event.until);
    case 'effect-lingers':
      return (
        activity === 'recovering' && {
          activity: 'judging',
          injections: changing(
            drill,
            ({ id }) => id in event.effects,
            ({ id }) => ({
              status: 'lingering',
              problem: `The runner says that the fault is gone, but its effect is not: ${event.effects[id]}, and stayed so.`,
            }),
          ),
        }
      );
    case 'recovery-ended':
      return activity === 'recovering' && { activity: 'judging' };
    case 'judged':
      return (
        activity === 'judging' && { ...event.judgement, activity: 'releasing' }
      );
    case 'released':
      return (
        activity === 'releasing' &&
        (event.logOwners
          ? {
              activity: 'diagnosing',
              ...enter('recovery', at),
              logOwners: event.logOwners,
            }
          : ending(drill, at))
      );
    case 'noted':
      return noting(drill, event.note);
    case 'stopped':
      return activity !== 'releasing' && afterStop(drill, event.reason);
    case 'failed':
      return afterFailure(drill, event, at);
    case 'interrupted':
      return afterInterruption(drill, at);
    default:
      return false;
  }
}

/** The only way in which a drill changes. An event that does not apply gives the same object. */
export function advance(drill: Drill, event: DrillEvent, at: string): Drill {
  const changed = holdsReach(drill)
    ? changes(drill, event, at)
    : lateChanges(drill, event, at);
  return changed ? { ...drill, ...changed } : drill;
}
