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
  stepViolations,
} from '@faultline/core';
import {
  Blackout,
  Calendar,
  CalendarQuery,
  Schedule,
  SchedulePreview,
  SchedulePreviewRequest,
  Skip,
  Slot,
  stepsOf,
} from '@faultline/plugin-chaos-common';
import { constraintsFor } from '../constraints/constraintsFor';
import { haltMessage } from '../drills/store/SafetyStore';
import { DrillContext } from '../preflight/DrillContext';
import { ScheduleParts } from './ScheduleParts';
import { servicesOf } from './servicesOf';
import { ScheduleRecord } from './store/ScheduleRecord';

const PREVIEW_SLOTS = 10;
const CALENDAR_SLOTS = 50;
const OUTLOOK_SLOTS = 50;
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

export function forbiddenSkip(cause: string): Skip {
  return {
    kind: 'forbidden',
    message: `The constraints or the team's limits forbid its experiment. ${cause} Edit the schedule, or the limits.`,
  };
}

export async function haltSkip({
  safety,
}: ScheduleParts): Promise<Skip | undefined> {
  const halt = await safety.halt();
  return halt ? { kind: 'stop-all', message: haltMessage(halt) } : undefined;
}

/** What is known of every drill of a schedule, whichever the slot. */
interface Prospect {
  footprint: Footprint;
  skip?: Skip;
}

/** The baseline and the longest fault. It does not depend on what is picked, so that a preview can tell. */
export function drillSpan(
  { runs }: Pick<SchedulePreviewRequest, 'runs'>,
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

/** Coming slots, with the skips that Stop all, limits, working hours and blackouts already decide. */
export class Forecast {
  constructor(private readonly parts: ScheduleParts) {}

  async preview(definition: SchedulePreviewRequest): Promise<SchedulePreview> {
    const { clock } = this.parts.context;
    await servicesOf(this.parts, definition);
    const prospect = await this.prospect(definition);
    const slots = slotsAfter(definition, clock.now(), { count: PREVIEW_SLOTS });
    return {
      teams: prospect.footprint.teams,
      slots: this.judge(
        definition,
        slots,
        prospect,
        await this.parts.blackouts.current(isoNow(clock)),
      ),
    };
  }

  /** Whether the next slot will be skipped, and if so, when the schedule next fires. */
  async outlook(
    { definition, nextAt }: ScheduleRecord,
    blackouts: Blackout[],
  ): Promise<Schedule['outlook']> {
    if (!nextAt) return undefined;
    const prospect = await this.prospect(definition);
    const [{ skip }] = this.judge(
      definition,
      [Date.parse(nextAt)],
      prospect,
      blackouts,
    );
    if (!skip) return undefined;
    const later = this.judge(
      definition,
      slotsAfter(definition, Date.parse(nextAt), { count: OUTLOOK_SLOTS }),
      prospect,
      blackouts,
    );
    return {
      skip,
      firesAt: later.find(slot => !slot.skip)?.at ?? null,
      until: later.at(-1)?.at ?? nextAt,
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
          await this.prospect(definition),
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
    { footprint, skip }: Prospect,
    blackouts: Blackout[],
    spansIn = intervalsOf,
  ): Slot[] {
    return slots.map(slot => ({
      at: new Date(slot).toISOString(),
      skip:
        skip ??
        plannedSkip(
          definition,
          blackouts,
          footprint,
          drillSpan(definition, slot, this.parts.context.settings),
          spansIn,
        ),
    }));
  }

  /** Whom an experiment that is yet to be picked will reach is not known. */
  private async prospect({
    owner,
    runs,
  }: SchedulePreviewRequest): Promise<Prospect> {
    const halted = await haltSkip(this.parts);
    if (runs.kind !== 'experiment')
      return {
        footprint: footprintOf(runs.environment, [owner]),
        skip: halted,
      };
    const { experiment } = runs;
    const topology = await this.parts.ranking.topology();
    const steps = stepsOf(experiment);
    const targets = steps.flatMap(
      ({ target }) =>
        topology.services.find(({ id }) => id === target.service) ?? [],
    );
    const isKnown = targets.length === steps.length;
    const reach = isKnown ? reachOfSteps(topology, steps) : [];
    const violations = await Promise.all(
      (isKnown ? targets : []).map(async (service, index) =>
        stepViolations(
          experiment,
          steps[index],
          await constraintsFor(service, this.parts.context),
        ),
      ),
    );
    const [violation] = violations.flat();
    return {
      footprint: footprintOf(experiment.blastRadius.environment, [
        owner,
        ...reach.map(({ service }) => service.owner),
      ]),
      skip: halted ?? (violation && forbiddenSkip(violation.message)),
    };
  }
}
