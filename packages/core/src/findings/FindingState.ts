import { Finding, Observation } from '@faultline/plugin-chaos-common';
import { isAsDemanding } from './isAsDemanding';

const MAX_UNANSWERED = 20;

/** What makes two observations the same finding. */
export type FindingKey = Pick<
  Finding,
  'kind' | 'service' | 'dependency' | 'environment'
> & {
  /** The basic fault, or all of a drill's, whatever their strength. */
  faultType?: string;
};

/** What drills and checks have shown of one finding. */
export interface FindingState
  extends Pick<Finding, 'openedAt' | 'lastSeenAt' | 'timesSeen' | 'closure'> {
  /** The first is shown and rerun. Each needs its own answer, since none is as demanding as an earlier one. */
  observations: Observation[];
}

/** What one drill or check says about one finding: that the weakness is there, or that it is not. */
export type FindingUpdate = { key: FindingKey; at: string } & (
  | { observed: Observation }
  | { answer: { message: string; drill?: Observation['drill'] } }
);

function outdoes(drill: Observation['drill'], earlier: Observation): boolean {
  return !drill || !earlier.drill || isAsDemanding(drill, earlier.drill);
}

/** The finding after an update. It gives the same object if nothing changed. */
export function applyUpdate(
  state: FindingState | undefined,
  update: FindingUpdate,
): FindingState | undefined {
  const { at } = update;
  const open = state?.closure ? undefined : state;
  if ('observed' in update) {
    const { observed } = update;
    if (!open)
      return {
        observations: [observed],
        openedAt: at,
        lastSeenAt: at,
        timesSeen: 1,
      };
    if (
      !observed.drill &&
      JSON.stringify(open.observations) === JSON.stringify([observed])
    )
      return state;
    return {
      ...open,
      observations: [
        ...open.observations.filter(
          earlier => !outdoes(observed.drill, earlier),
        ),
        observed,
      ].slice(0, MAX_UNANSWERED),
      lastSeenAt: at > open.lastSeenAt ? at : open.lastSeenAt,
      timesSeen: open.timesSeen + (observed.drill ? 1 : 0),
    };
  }
  if (!open) return state;
  const { message, drill } = update.answer;
  // A slow diagnosis can bring a pass in after a later failure.
  if (drill && at < open.lastSeenAt) return state;
  const observations = open.observations.filter(
    earlier => !outdoes(drill, earlier),
  );
  if (observations.length === open.observations.length) return state;
  return observations.length > 0
    ? { ...open, observations }
    : { ...open, closure: { at, message, drillId: drill?.id } };
}
