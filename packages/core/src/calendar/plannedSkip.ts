import {
  BlackoutDefinition,
  ScheduleDefinition,
  Skip,
} from '@faultline/plugin-chaos-common';
import { Interval, intervalsOf } from './intervalsOf';

/** Where a drill would run, and whose services it would touch. */
export interface Footprint {
  environment: string;
  teams: string[];
}

function coversFootprint(
  { scope }: BlackoutDefinition,
  { environment, teams }: Footprint,
): boolean {
  if (scope.kind === 'organisation') return true;
  return scope.kind === 'team'
    ? teams.includes(scope.owner)
    : scope.environment === environment;
}

export function blackoutSkip(
  blackouts: BlackoutDefinition[],
  footprint: Footprint,
  span: Interval,
  spansIn = intervalsOf,
): Skip | undefined {
  const blackout = blackouts.find(
    each =>
      coversFootprint(each, footprint) && spansIn(each.window, span).length > 0,
  );
  if (!blackout) return undefined;
  const { scope, reason } = blackout;
  const whose =
    ('owner' in scope && scope.owner) ||
    ('environment' in scope && `the environment ${scope.environment}`) ||
    'the organisation';
  return { kind: 'blackout', message: `Blackout of ${whose}: ${reason}` };
}

export function workingHoursSkip(
  {
    workingHours,
    timeZone,
  }: Pick<ScheduleDefinition, 'workingHours' | 'timeZone'>,
  at: number,
): Skip | undefined {
  if (
    !workingHours ||
    intervalsOf(
      { ...workingHours, kind: 'weekly', timeZone },
      { start: at, end: at + 1 },
    ).length > 0
  )
    return undefined;
  const { days, from, to } = workingHours;
  return {
    kind: 'outside-working-hours',
    message: `Outside working hours (${days.join(', ')}, ${from} to ${to}).`,
  };
}

/** What the calendar alone says against a drill. The preview and the firing both ask this. */
export function plannedSkip(
  schedule: Pick<ScheduleDefinition, 'workingHours' | 'timeZone'>,
  blackouts: BlackoutDefinition[],
  footprint: Footprint,
  drill: Interval,
  spansIn = intervalsOf,
): Skip | undefined {
  return (
    workingHoursSkip(schedule, drill.start) ??
    blackoutSkip(blackouts, footprint, drill, spansIn)
  );
}
