import { setImmediate as nextTurn } from 'node:timers/promises';
import { isoNow } from '@faultline/connectors';
import {
  Footprint,
  Interval,
  intervalsDuring,
  intervalsOf,
  plannedSkip,
  reachOfSteps,
  slotsAfter,
} from '@faultline/core';
import {
  Blackout,
  Calendar,
  CalendarQuery,
  SchedulePreview,
  SchedulePreviewRequest,
  Slot,
  stepsOf,
} from '@faultline/plugin-chaos-common';
import { DrillContext } from '../preflight/DrillContext';
import { ScheduleParts } from './ScheduleParts';

const PREVIEW_SLOTS = 10;
const CALENDAR_SLOTS = 50;
const DAY_MS = 86_400_000;

export function footprintOf(
  environment: string,
  owners: (string | undefined)[],
): Footprint {
  return {
    environment,
    teams: [...new Set(owners.flatMap(owner => owner ?? []))],
  };
}

/** The baseline and the longest fault. It does not depend on what is picked, so that a preview can tell. */
export function drillSpan(
  { runs }: SchedulePreviewRequest,
  start: number,
  { drills, constraints }: DrillContext['settings'],
): Interval {
  const { blastRadius } =
    runs.kind === 'experiment' ? runs.experiment : constraints;
  return {
    start,
    end:
      start + (drills.baseline.seconds + blastRadius.maxDurationSeconds) * 1000,
  };
}

/** Coming slots, with the skips that working hours and blackouts already decide. */
export class Forecast {
  constructor(private readonly parts: ScheduleParts) {}

  async preview(definition: SchedulePreviewRequest): Promise<SchedulePreview> {
    const { clock } = this.parts.context;
    const footprint = await this.footprint(definition);
    const slots = slotsAfter(definition, clock.now(), { count: PREVIEW_SLOTS });
    return {
      teams: footprint.teams,
      slots: this.judge(
        definition,
        slots,
        footprint,
        await this.parts.blackouts.current(isoNow(clock)),
      ),
    };
  }

  async calendar({ owner, from, days }: CalendarQuery): Promise<Calendar> {
    const { schedules, firings, context, settings } = this.parts;
    const span = {
      start: Date.parse(from),
      end: Date.parse(from) + days * DAY_MS,
    };
    const blackouts = await this.parts.blackouts.current(isoNow(context.clock));
    const { records } = await schedules.list({
      owner,
      limit: settings.schedules.perTeam,
      offset: 0,
    });
    // The last slot's drill may end after the calendar does.
    const spansIn = intervalsDuring({ ...span, end: span.end + DAY_MS });
    const calendar: Calendar = {
      entries: [],
      truncated: [],
      blackouts: blackouts
        .filter(({ scope }) => scope.kind !== 'team' || scope.owner === owner)
        .flatMap(({ id, reason, window, scope }) =>
          spansIn(window, span).map(({ start, end }) => ({
            id,
            reason:
              scope.kind === 'environment'
                ? `${reason} (in ${scope.environment})`
                : reason,
            start: new Date(start).toISOString(),
            end: new Date(end).toISOString(),
          })),
        ),
    };
    for (const { id, definition, nextAt } of records) {
      // SQLite answers without a turn of the event loop, in which a Stop could be heard.
      await nextTurn();
      const past = (await firings.latest(id)).filter(
        ({ at }) => Date.parse(at) >= span.start && Date.parse(at) < span.end,
      );
      const coming = nextAt
        ? slotsAfter(definition, Math.max(span.start, Date.parse(nextAt)) - 1, {
            count: CALENDAR_SLOTS + 1,
            until: span.end - 1,
          })
        : [];
      if (Math.max(past.length, coming.length) > CALENDAR_SLOTS)
        calendar.truncated.push(definition.name);
      const slots = [
        ...past.slice(0, CALENDAR_SLOTS),
        ...this.judge(
          definition,
          coming.slice(0, CALENDAR_SLOTS),
          await this.footprint(definition),
          blackouts,
          spansIn,
        ),
      ];
      calendar.entries.push(
        ...slots.map(slot => ({
          ...slot,
          scheduleId: id,
          name: definition.name,
        })),
      );
    }
    calendar.entries.sort((a, b) => a.at.localeCompare(b.at));
    return calendar;
  }

  private judge(
    definition: SchedulePreviewRequest,
    slots: number[],
    footprint: Footprint,
    blackouts: Blackout[],
    spansIn = intervalsOf,
  ): Slot[] {
    return slots.map(slot => ({
      at: new Date(slot).toISOString(),
      skip: plannedSkip(
        definition,
        blackouts,
        footprint,
        drillSpan(definition, slot, this.parts.context.settings),
        spansIn,
      ),
    }));
  }

  /** Whom an experiment that is yet to be picked will reach is not known. */
  private async footprint({
    owner,
    runs,
  }: SchedulePreviewRequest): Promise<Footprint> {
    if (runs.kind !== 'experiment')
      return footprintOf(runs.environment, [owner]);
    const { target, blastRadius } = runs.experiment;
    const topology = await this.parts.ranking.topology();
    const reach = topology.services.some(({ id }) => id === target.service)
      ? reachOfSteps(topology, stepsOf(runs.experiment))
      : [];
    return footprintOf(blastRadius.environment, [
      owner,
      ...reach.map(({ service }) => service.owner),
    ]);
  }
}
