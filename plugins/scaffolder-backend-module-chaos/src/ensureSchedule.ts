import { LoggerService } from '@backstage/backend-plugin-api';
import { InputError, NotFoundError, ResponseError } from '@backstage/errors';
import {
  Schedule,
  ScheduleDefinition,
  ScheduleList,
} from '@faultline/plugin-chaos-common';
import { ChaosBackendClient } from '@faultline/plugin-chaos-node';
import { setTimeout as sleep } from 'node:timers/promises';

const RETRY_MS = 1000;
const PAGE_SIZE = 200;

export interface ScheduleWish {
  entityRef: string;
  definition: Omit<ScheduleDefinition, 'owner'>;
  waitSeconds: number;
}

interface Task {
  logger: LoggerService;
  signal?: AbortSignal;
}

/** A backend without Faultline answers 404 too, but not with this error. */
function throwUnlessUnknownEntity(error: unknown): undefined {
  if (error instanceof ResponseError && error.cause.name === 'NotFoundError')
    return undefined;
  throw error;
}

/** Has Faultline check the times and the environment, which it does before it looks for the entity. */
export async function checkWish(
  chaos: ChaosBackendClient,
  { definition: { runs, recurrence, timeZone } }: ScheduleWish,
): Promise<void> {
  await chaos
    .call('getSchedulePreview', {
      owner: 'unknown',
      runs,
      recurrence,
      timeZone,
    })
    .catch(throwUnlessUnknownEntity);
}

/** The catalog takes a moment to process an entity that was just registered. */
async function schedulesOnceKnown(
  chaos: ChaosBackendClient,
  { entityRef, waitSeconds }: ScheduleWish,
  { logger, signal }: Task,
): Promise<ScheduleList> {
  const deadline = Date.now() + waitSeconds * 1000;
  for (let attempt = 1; ; attempt++) {
    const list = await chaos
      .call('getSchedules', { entityRef, limit: PAGE_SIZE })
      .catch(throwUnlessUnknownEntity);
    if (list) return list;
    if (Date.now() >= deadline)
      throw new NotFoundError(
        `After ${waitSeconds} s, the catalog has no Component or Resource ${entityRef}. Put this step after catalog:register, and look for errors in the entity's file.`,
      );
    if (attempt === 1) logger.info(`Waiting for ${entityRef} to appear`);
    await sleep(RETRY_MS, undefined, { signal });
  }
}

/** The service's schedule of that name, which it creates unless an earlier attempt did. */
export async function ensureSchedule(
  chaos: ChaosBackendClient,
  wish: ScheduleWish,
  task: Task,
): Promise<Schedule> {
  const { entityRef, definition } = wish;
  const { items, owner } = await schedulesOnceKnown(chaos, wish, task);
  const existing = items.find(
    each => each.entityRef === entityRef && each.name === definition.name,
  );
  if (existing) {
    task.logger.info(
      `${entityRef} has the schedule "${existing.name}" already. It is left as it is.`,
    );
    return existing;
  }
  if (!owner)
    throw new InputError(
      `A schedule belongs to a team, but no Group owns ${entityRef}. Set its spec.owner to one.`,
    );
  return chaos.call('createSchedule', { ...definition, owner });
}
