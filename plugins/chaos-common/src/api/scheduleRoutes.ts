import { reasonSchema } from '../drills/api';
import {
  blackoutListSchema,
  blackoutQuerySchema,
  blackoutSchema,
  savedBlackoutSchema,
} from '../schedules/blackouts';
import {
  calendarQuerySchema,
  calendarSchema,
  firingListSchema,
  savedScheduleSchema,
  scheduleChangeSchema,
  scheduleForecastSchema,
  scheduleListSchema,
  schedulePreviewSchema,
  scheduleQuerySchema,
  scheduleSchema,
} from '../schedules/schedules';
import { idOf, route } from './route';

const schedule = idOf("a schedule's");

export const scheduleRoutes = {
  schedules: {
    getSchedules: route('GET', '/schedules', {
      summary: 'List schedules',
      query: scheduleQuerySchema,
      reply: scheduleListSchema,
    }),
    createSchedule: route('POST', '/schedules', {
      summary: 'Create a schedule',
      access: 'owner',
      body: scheduleSchema,
      reply: savedScheduleSchema,
      status: 201,
    }),
    getSchedule: route('GET', '/schedules/:id', {
      summary: 'One schedule',
      params: schedule,
      reply: savedScheduleSchema,
    }),
    changeSchedule: route('PUT', '/schedules/:id', {
      summary: 'Change a schedule',
      access: 'owner',
      params: schedule,
      body: scheduleChangeSchema,
      reply: savedScheduleSchema,
    }),
    removeSchedule: route('DELETE', '/schedules/:id', {
      summary: 'Delete a schedule',
      access: 'owner',
      params: schedule,
    }),
    pauseSchedule: route('POST', '/schedules/:id/pause', {
      summary: 'Pause a schedule',
      access: 'owner',
      params: schedule,
      body: reasonSchema,
      reply: savedScheduleSchema,
    }),
    resumeSchedule: route('POST', '/schedules/:id/resume', {
      summary: 'Resume a schedule',
      access: 'owner',
      params: schedule,
      body: reasonSchema,
      reply: savedScheduleSchema,
    }),
    getFirings: route('GET', '/schedules/:id/firings', {
      summary: "A schedule's firings and skips",
      params: schedule,
      reply: firingListSchema,
    }),
    getSchedulePreview: route('POST', '/schedule-previews', {
      summary: 'The next firings of a schedule that is not saved yet',
      body: schedulePreviewSchema,
      reply: scheduleForecastSchema,
    }),
    getCalendar: route('GET', '/calendar', {
      summary: "A team's firings and blackouts",
      query: calendarQuerySchema,
      reply: calendarSchema,
    }),
  },
  blackouts: {
    getBlackouts: route('GET', '/blackouts', {
      summary: 'List blackout windows',
      query: blackoutQuerySchema,
      reply: blackoutListSchema,
    }),
    createBlackout: route('POST', '/blackouts', {
      summary: 'Create a blackout window',
      access: 'owner',
      body: blackoutSchema,
      reply: savedBlackoutSchema,
      status: 201,
    }),
    removeBlackout: route('DELETE', '/blackouts/:id', {
      summary: 'Delete a blackout window',
      access: 'owner',
      params: idOf("a blackout's"),
    }),
  },
};
