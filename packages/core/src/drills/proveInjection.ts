import {
  Injection,
  Measurement,
  NETWORK_FAULT_TYPES,
  Reading,
  Sample,
  StageMeasurements,
} from '@faultline/plugin-chaos-common';
import { descriptorOf } from '../faults/FAULTS';
import { toBasicFault } from '../faults/scenarios';
import {
  DrillScope,
  isSynthetic,
  sendsLoad,
  sharesItsTime,
} from './DrillScope';
import { Effect, movement } from './effects';
import { InjectionTimeline } from './InjectionTimeline';

type Evidence = Injection['evidence'][number];

const NO_HITS = 'The runner counted nothing that met the fault.';

/** Whether this fault, if it lands, must show on the calls that the drill measures as its path. */
function showsOnPath({ step }: DrillScope): boolean {
  const fault = toBasicFault(step.fault);
  const isOutbound = !step.target.dependency && descriptorOf(fault).isOutbound;
  // Metrics seldom count a status under 500 as an error.
  const looksHealthy = fault.type === 'http-error' && fault.status < 500;
  return (
    NETWORK_FAULT_TYPES.includes(fault.type) && !isOutbound && !looksHealthy
  );
}

/** Where the target has no callers, our own load is what calls it. */
function loadIsPath({ experiment, watched }: DrillScope): boolean {
  return sendsLoad(experiment) && !watched.some(member => member.judged);
}

interface Seen {
  baseline: StageMeasurements;
  underChaos: StageMeasurements;
  onCallee?: Effect;
  onLoad?: Effect;
  onBacklog?: Effect;
  cutShort: boolean;
}

function pathEvidence(
  trace: InjectionTimeline,
  seen: Seen,
  scope: DrillScope,
): Evidence[] {
  const {
    baseline: before,
    underChaos: during,
    onCallee,
    onLoad,
    cutShort,
  } = seen;
  const { step, crossingShare } = scope;
  const fault = toBasicFault(step.fault);
  const path = loadIsPath(scope) ? 'users' : 'path';
  const said = (landed: boolean, message: string): Evidence[] => [
    { source: 'path', landed, message },
  ];
  // Whatever moved is then the other fault's work.
  if (
    trace.hits === 0 &&
    sharesItsTime(scope) &&
    NETWORK_FAULT_TYPES.includes(fault.type)
  )
    return said(false, NO_HITS);
  if (seen.onBacklog) return said(true, `Meanwhile, ${seen.onBacklog.how}.`);
  const onPath = movement(fault, before[path], during[path]);
  const forUsers =
    sharesItsTime(scope) && !cutShort
      ? undefined
      : movement(fault, before.users, during.users) ?? onLoad?.how;
  if (onPath) return said(true, `On the faulted path, ${onPath}.`);
  // A counter without a peer label may hold other calls too.
  const isExact = path === 'users' || !scope.path || !!scope.path.peerLabel;
  // A path that another fault brought into use has no baseline from which to move.
  const usual =
    sharesItsTime(scope) && before[path]?.requests === 0 ? null : before[path];
  // After an early stop the path's metrics may not have caught up, but the load has.
  if (
    showsOnPath(scope) &&
    usual &&
    isExact &&
    !(cutShort && forUsers) &&
    !onCallee
  ) {
    return said(
      false,
      during[path]
        ? 'Errors, latency and rate on the faulted path stayed as they were.'
        : 'The faulted path had no signals during the fault.',
    );
  }
  if (onCallee) return said(true, `On the faulted path, ${onCallee.how}.`);
  if (forUsers) return said(true, `For users, ${forUsers}.`);
  if (!NETWORK_FAULT_TYPES.includes(fault.type)) return [];
  if (trace.hits !== undefined)
    return said(
      trace.hits > 0,
      trace.hits > 0
        ? `The runner counted ${trace.hits} requests, connections or packets that met the fault.`
        : NO_HITS,
    );
  const { dependency = '' } = step.target;
  // Calls that are counted, and go on as before, have found a way round the fault.
  const isUntouched =
    before.services[dependency]?.requests &&
    (scope.callee?.hasOneCaller || crossingShare === 0);
  return showsOnPath(scope) &&
    ((usual && before.path) || (isUntouched && !isSynthetic(dependency, scope)))
    ? said(
        false,
        `Requests reached ${
          dependency || step.target.service
        } as before, and none was seen to fail or to wait.`,
      )
    : [];
}

/** Whether the fault landed: by the runner's proof and, where it can be measured, by its effect. */
export function proveInjection(
  trace: InjectionTimeline,
  seen: Seen,
  scope: DrillScope,
): Pick<Injection, 'proven' | 'evidence'> {
  const landed = trace.activeFrom !== undefined;
  const evidence: Evidence[] = [
    { source: 'runner', landed, message: trace.evidence },
    ...(landed ? pathEvidence(trace, seen, scope) : []),
  ];
  return { proven: evidence.every(item => item.landed), evidence };
}

/** How a network fault's effect still shows in a sample after its removal, if it does. */
export function lingeringEffect(
  sample: Sample,
  baseline: StageMeasurements,
  scope: DrillScope,
): string | undefined {
  const fault = toBasicFault(scope.step.fault);
  if (!NETWORK_FAULT_TYPES.includes(fault.type)) return undefined;
  const moved = (
    before: Measurement | null | undefined,
    now: Reading | null | undefined,
  ): string | undefined =>
    movement(
      fault,
      before ?? null,
      now ? { ...now, successRate: 1 - (now.errorRate ?? 0) } : null,
    );
  if (showsOnPath(scope) && baseline.path)
    return moved(baseline.path, sample.path);
  const { dependency = '' } = scope.step.target;
  const usual = baseline.services[dependency]?.requestRate ?? 0;
  const isStillCut =
    scope.callee?.hasOneCaller &&
    (sample.services[dependency]?.requestRate ?? usual) < usual / 2;
  return isStillCut
    ? `the requests that reach ${dependency} fell by more than half`
    : moved(baseline.users, sample.load);
}
