import { titleOf } from '@faultline/core';
import {
  calendarQuerySchema,
  reasonSchema,
  Schedule,
  scheduleChangeSchema,
  ScheduleList,
  schedulePreviewSchema,
  scheduleQuerySchema,
  scheduleSchema,
} from '@faultline/plugin-chaos-common';
import { Request, Router } from 'express';
import PromiseRouter from 'express-promise-router';
import { z } from 'zod';
import { Caller } from '../access/Access';
import { parseInput } from '../platform/parseInput';
import { Forecast } from './Forecast';
import { parseDefinition } from './parseDefinition';
import { parseOwner } from './parseNames';
import { ScheduleParts } from './ScheduleParts';
import { ScheduleService } from './ScheduleService';
import { ScheduleRecord } from './store/ScheduleRecord';

const idSchema = z.object({ id: z.uuid({ error: "must be a schedule's id" }) });
const idOf = (request: Request): string =>
  parseInput(idSchema, request.params).id;

export function scheduleRouter(parts: ScheduleParts): Router {
  const { access, authority, schedules, firings, experiments, context } = parts;
  const [service, forecast] = [new ScheduleService(parts), new Forecast(parts)];

  async function present(
    caller: Caller,
    records: ScheduleRecord[],
  ): Promise<Schedule[]> {
    const { groups, isAdministrator } = await access.standingOf(caller);
    return Promise.all(
      records.map(
        async ({
          id,
          revision,
          definition,
          entityRef,
          authorisedBy,
          pause,
          nextAt,
        }) => ({
          ...definition,
          ...{ id, revision, entityRef, authorisedBy, pause, nextAt },
          title:
            definition.runs.kind === 'experiment'
              ? titleOf(definition.runs.experiment)
              : 'Our riskiest untested experiment',
          lastFiring: (await firings.latest(id, 1))[0],
          mayEdit: isAdministrator || groups.has(definition.owner),
        }),
      ),
    );
  }
  const read = async (caller: Caller, id: string): Promise<Schedule> =>
    (await present(caller, [await schedules.get(id)]))[0];

  const router = PromiseRouter();
  router.get('/schedules', async (request, response) => {
    const caller = await access.requireRead(request);
    const query = parseInput(scheduleQuerySchema, request.query);
    const team = query.owner && parseOwner(query.owner);
    const drilled = query.entityRef
      ? await experiments.serviceByRef(query.entityRef)
      : undefined;
    const { records, total } = await schedules.list({
      ...query,
      owner: team,
      service: drilled && {
        entityRef: drilled.entityRef!,
        owner: drilled.owner,
      },
    });
    const owner =
      team ??
      (drilled?.owner?.startsWith('group:') ? drilled.owner : undefined);
    const list: ScheduleList = {
      items: await present(caller, records),
      total,
      owner,
      forbidden: owner && (await authority.whyNotMember(caller, owner)),
      environments: [...context.environments.keys()],
    };
    response.json(list);
  });
  router.post('/schedules', async (request, response) => {
    const caller = await access.callerOf(request);
    const id = await service.create(
      caller,
      parseDefinition(scheduleSchema, request.body),
    );
    response.status(201).json(await read(caller, id));
  });
  router.get('/schedules/:id', async (request, response) => {
    response.json(await read(await access.requireRead(request), idOf(request)));
  });
  router.put('/schedules/:id', async (request, response) => {
    const caller = await access.callerOf(request);
    await service.update(
      caller,
      idOf(request),
      parseDefinition(scheduleChangeSchema, request.body),
    );
    response.json(await read(caller, idOf(request)));
  });
  router.delete('/schedules/:id', async (request, response) => {
    await service.remove(await access.callerOf(request), idOf(request));
    response.status(204).end();
  });
  for (const action of ['pause', 'resume'] as const) {
    router.post(`/schedules/:id/${action}`, async (request, response) => {
      const caller = await access.callerOf(request);
      await service[action](
        caller,
        idOf(request),
        parseInput(reasonSchema, request.body ?? {}).reason,
      );
      response.json(await read(caller, idOf(request)));
    });
  }
  router.get('/schedules/:id/firings', async (request, response) => {
    await access.requireRead(request);
    const { id } = await schedules.get(idOf(request));
    response.json({ items: await firings.latest(id) });
  });
  router.post('/schedule-previews', async (request, response) => {
    await access.requireRead(request);
    response.json(
      await forecast.preview(
        parseDefinition(schedulePreviewSchema, request.body),
      ),
    );
  });
  router.get('/calendar', async (request, response) => {
    await access.requireRead(request);
    const query = parseInput(calendarQuerySchema, request.query);
    response.json(
      await forecast.calendar({ ...query, owner: parseOwner(query.owner) }),
    );
  });
  return router;
}
