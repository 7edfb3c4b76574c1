import { AuthService, DiscoveryService } from '@backstage/backend-plugin-api';
import { parseEntityRef, stringifyEntityRef } from '@backstage/catalog-model';
import { InputError, ResponseError } from '@backstage/errors';
import { createTemplateAction } from '@backstage/plugin-scaffolder-node';
import {
  chaosTabPath,
  scheduleSchema,
  WEEKDAYS,
  Weekday,
} from '@faultline/plugin-chaos-common';
import { ChaosBackendClient } from '@faultline/plugin-chaos-node';
import { checkWish, ensureSchedule, ScheduleWish } from './ensureSchedule';
import { ACTION_ID, EXAMPLES } from './EXAMPLES';

interface Input {
  entityRef: string;
  environment: string;
  timeZone: string;
  name?: string;
  days?: Weekday[];
  time?: string;
  cron?: string;
  waitSeconds?: number;
}

/** The scaffolder checks an input's shape, and fills in no default. */
function wishOf(input: Input): ScheduleWish {
  const { environment, timeZone, days, time, cron, waitSeconds = 120 } = input;
  if (cron && (days || time))
    throw new InputError('Give either cron, or days and time.');
  const entity = parseEntityRef(input.entityRef, { defaultKind: 'component' });
  const entityRef = stringifyEntityRef(entity);
  const { data: definition, error } = scheduleSchema
    .omit({ owner: true })
    .safeParse({
      name: input.name ?? `Drills of ${entity.name}`,
      runs: { kind: 'riskiest-untested', environment, entityRef },
      recurrence: cron
        ? { kind: 'cron', expression: cron }
        : { kind: 'weekly', days: days ?? ['tue'], time: time ?? '10:00' },
      timeZone,
    });
  if (error)
    throw new InputError(
      error.issues
        .map(({ path, message }) => `${String(path.at(-1))}: ${message}.`)
        .join(' '),
    );
  return { entityRef, definition, waitSeconds };
}

/** A task's log shows only a message, and that of a `ResponseError` is its status. */
function throwReason(error: unknown): never {
  throw error instanceof ResponseError ? error.cause : error;
}

export function createScheduleAction(services: {
  auth: AuthService;
  discovery: DiscoveryService;
}) {
  return createTemplateAction({
    id: ACTION_ID,
    description:
      'Gives a service a Faultline schedule, which runs its riskiest untested experiment. Slots are skipped until the service is deployed.',
    examples: EXAMPLES,
    supportsDryRun: true,
    schema: {
      input: z =>
        z
          .object({
            entityRef: z.string().describe('The Component or Resource'),
            environment: z.string().describe('One of chaos.environments'),
            timeZone: z.string().describe('Such as Europe/Berlin'),
            name: z
              .string()
              .optional()
              .describe('By default, "Drills of NAME"'),
            days: z
              .array(z.enum(WEEKDAYS))
              .optional()
              .describe('By default, tue'),
            time: z.string().optional().describe('By default, 10:00'),
            cron: z.string().optional().describe('In place of days and time'),
            waitSeconds: z
              .number()
              .min(0)
              .max(900)
              .optional()
              .describe(
                'How long the catalog may take to list it. By default, 120',
              ),
          })
          .strict(),
      output: {
        scheduleId: z => z.string().optional().describe('Absent in a dry run'),
        nextAt: z => z.string().optional().describe('Its next slot'),
        url: z => z.string().describe("The path of the service's Chaos tab"),
      },
    },
    async handler(context) {
      const { input, logger } = context;
      const wish = wishOf(input);
      const chaos = new ChaosBackendClient(
        services,
        await context.getInitiatorCredentials(),
      );
      await checkWish(chaos, wish).catch(throwReason);
      context.output('url', chaosTabPath(wish.entityRef));
      if (context.isDryRun) {
        logger.info(
          `Would give ${wish.entityRef} the schedule "${wish.definition.name}" in ${input.environment}.`,
        );
        return;
      }
      const { id, name, nextAt } = await ensureSchedule(
        chaos,
        wish,
        context,
      ).catch(throwReason);
      logger.info(
        `"${name}" is ${nextAt ? `next due at ${nextAt}` : 'paused'}.`,
      );
      context.output('scheduleId', id);
      if (nextAt) context.output('nextAt', nextAt);
    },
  });
}
