import { setImmediate as nextTurn } from 'node:timers/promises';
import { parseEntityRef } from '@backstage/catalog-model';
import { isoNow } from '@faultline/connectors';
import { titleOf } from '@faultline/core';
import { Schedule } from '@faultline/plugin-chaos-common';
import { Caller } from '../access/Access';
import { Handlers } from '../api/Handlers';
import { Forecast } from './Forecast';
import { checkDefinition } from './checkDefinition';
import { parseOwner } from './parseOwner';
import { ScheduleParts } from './ScheduleParts';
import { ScheduleService } from './ScheduleService';
import { ownsNothing, servicesOwnedBy } from './servicesOf';
import { ScheduleRecord } from './store/ScheduleRecord';

function titleOfRuns({
  definition: { runs },
  entityRef,
}: ScheduleRecord): string {
  if (runs.kind === 'experiment') return titleOf(runs.experiment);
  return entityRef
    ? `The riskiest untested experiment on ${parseEntityRef(entityRef).name}`
    : 'Our riskiest untested experiment';
}

export function scheduleHandlers(parts: ScheduleParts): Handlers<'schedules'> {
  const { access, authority, schedules, firings, experiments, context } = parts;
  const [service, forecast] = [new ScheduleService(parts), new Forecast(parts)];

  async function present(
    caller: Caller,
    records: ScheduleRecord[],
  ): Promise<Schedule[]> {
    const { groups, isAdministrator } = await access.standingOf(caller);
    const blackouts = await parts.blackouts.current(isoNow(context.clock));
    const presented: Schedule[] = [];
    for (const record of records) {
      const {
        id,
        revision,
        definition,
        entityRef,
        authorisedBy,
        pause,
        nextAt,
      } = record;
      presented.push({
        ...definition,
        ...{ id, revision, entityRef, authorisedBy, pause, nextAt },
        title: titleOfRuns(record),
        outlook: await forecast.outlook(record, blackouts),
        lastFiring: (await firings.latest(id, 1))[0],
        mayEdit: isAdministrator || groups.has(definition.owner),
      });
      await nextTurn();
    }
    return presented;
  }

  async function whyMayNotCreate(
    caller: Caller,
    owner: string,
  ): Promise<string | undefined> {
    const ownsSome = (await servicesOwnedBy(parts, owner)).length > 0;
    return ownsSome
      ? authority.whyNotMember(caller, owner)
      : ownsNothing(owner);
  }
  const read = async (caller: Caller, id: string): Promise<Schedule> =>
    (await present(caller, [await schedules.get(id)]))[0];

  return {
    async getSchedules({ caller, query }) {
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
      return {
        items: await present(caller, records),
        total,
        owner,
        forbidden: owner && (await whyMayNotCreate(caller, owner)),
        environments: [...context.environments.keys()],
      };
    },
    createSchedule: async ({ caller, body }) =>
      read(caller, await service.create(caller, checkDefinition(body))),
    getSchedule: ({ caller, params }) => read(caller, params.id),
    async changeSchedule({ caller, params, body }) {
      await service.update(caller, params.id, checkDefinition(body));
      return read(caller, params.id);
    },
    removeSchedule: ({ caller, params }) => service.remove(caller, params.id),
    async pauseSchedule({ caller, params, body }) {
      await service.pause(caller, params.id, body.reason);
      return read(caller, params.id);
    },
    async resumeSchedule({ caller, params, body }) {
      await service.resume(caller, params.id, body.reason);
      return read(caller, params.id);
    },
    async getFirings({ params }) {
      const { id } = await schedules.get(params.id);
      return { items: await firings.latest(id) };
    },
    getSchedulePreview: ({ body }) => forecast.preview(checkDefinition(body)),
    getCalendar: ({ query }) =>
      forecast.calendar({ ...query, owner: parseOwner(query.owner) }),
  };
}
