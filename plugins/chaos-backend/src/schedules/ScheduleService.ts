import { randomUUID } from 'node:crypto';
import { InputError } from '@backstage/errors';
import { JsonObject } from '@backstage/types';
import { isoNow } from '@faultline/connectors';
import {
  ScheduleChange,
  ScheduleDefinition,
  Service,
} from '@faultline/plugin-chaos-common';
import { Caller } from '../access/Access';
import { DrillStore } from '../drills/store/DrillStore';
import { requireEnvironment } from '../environments/requireEnvironment';
import { nextSlot } from './checkDefinition';
import { ScheduleParts } from './ScheduleParts';
import { ScheduleRecord } from './store/ScheduleRecord';

/** Changes schedules on somebody's authority, and audits it. */
export class ScheduleService {
  constructor(private readonly parts: ScheduleParts) {}

  async create(
    caller: Caller,
    definition: ScheduleDefinition,
  ): Promise<string> {
    const id = randomUUID();
    await this.audited(
      caller,
      'schedule-create',
      { scheduleId: id, definition },
      async () => {
        const record = await this.authorised(caller, {
          id,
          definition,
          revision: 0,
          pause: null,
        });
        await this.requireRoom(definition.owner);
        await this.parts.schedules.add(record);
      },
    );
    return id;
  }

  /** A paused schedule stays paused. */
  update(
    caller: Caller,
    id: string,
    { revision, ...definition }: ScheduleChange,
  ): Promise<void> {
    return this.change(
      caller,
      'schedule-update',
      id,
      { definition },
      async stored => {
        const record = await this.authorised(caller, {
          id,
          definition,
          revision: revision + 1,
          pause: stored.pause,
        });
        if (definition.owner !== stored.definition.owner)
          await this.requireRoom(definition.owner);
        const isDue =
          !!stored.nextAt && stored.nextAt <= isoNow(this.parts.context.clock);
        await this.parts.schedules.replace(
          isDue ? { ...record, nextAt: stored.nextAt } : record,
          stored.nextAt,
        );
      },
    );
  }

  pause(caller: Caller, id: string, reason?: string): Promise<void> {
    const message = `${caller.name} paused it${reason ? ` (${reason})` : ''}.`;
    return this.change(caller, 'schedule-pause', id, { reason }, () =>
      this.parts.schedules.pause(id, {
        kind: 'person',
        message,
        at: isoNow(this.parts.context.clock),
      }),
    );
  }

  /** From the next slot on: none that passed meanwhile is made up for. */
  resume(caller: Caller, id: string, reason?: string): Promise<void> {
    return this.change(
      caller,
      'schedule-resume',
      id,
      { reason },
      async ({ definition, revision, pause }) => {
        if (pause)
          await this.parts.schedules.replace(
            await this.authorised(caller, {
              id,
              definition,
              revision: revision + 1,
              pause: null,
            }),
            null,
          );
      },
    );
  }

  remove(caller: Caller, id: string): Promise<void> {
    const { knex, schedules, firings, worker, context } = this.parts;
    const [message, at] = ['Its schedule was deleted.', isoNow(context.clock)];
    return this.change(caller, 'schedule-delete', id, {}, async () => {
      // No slot fires from here on, and nothing would hold a drill to the blackouts afterwards.
      await schedules.pause(id, { kind: 'person', message, at });
      for (const { scheduleId, firing } of await firings.open())
        if (scheduleId === id)
          await new DrillStore(knex).requestStop(firing.drill.id, {
            kind: 'schedule',
            message,
            at,
          });
      worker.wake();
      await schedules.remove(id);
    });
  }

  private change(
    caller: Caller,
    eventId: string,
    id: string,
    meta: object,
    action: (stored: ScheduleRecord) => Promise<unknown>,
  ): Promise<void> {
    return this.audited(
      caller,
      eventId,
      { ...meta, scheduleId: id },
      async () => {
        const stored = await this.parts.schedules.get(id);
        await this.parts.authority.requireMember(
          caller,
          stored.definition.owner,
        );
        await action(stored);
      },
    );
  }

  private audited(
    caller: Caller,
    eventId: string,
    meta: object,
    action: () => Promise<void>,
  ): Promise<void> {
    return this.parts.audit.around(
      {
        eventId,
        request: caller.request,
        meta: { ...(meta as JsonObject), by: caller.name },
      },
      action,
    );
  }

  private async authorised(
    caller: Caller,
    draft: Pick<ScheduleRecord, 'id' | 'definition' | 'revision' | 'pause'>,
  ): Promise<ScheduleRecord> {
    const { authority, context, drills } = this.parts;
    const { owner, runs } = draft.definition;
    await authority.requireMember(caller, owner);
    await authority.requireGroup(owner);
    const services = await this.servicesOf(draft.definition);
    const fixed = runs.kind === 'experiment' ? services[0] : undefined;
    const record = {
      ...draft,
      entityRef: fixed?.entityRef,
      serviceOwner: fixed?.owner,
      authorisedBy: caller.name,
      failures: 0,
      nextAt: null,
    };
    await authority.requireSchedule(caller, record, services);
    if (runs.kind === 'experiment')
      await drills.create(services, runs.experiment, { startedBy: owner });
    return {
      ...record,
      nextAt: draft.pause
        ? null
        : nextSlot(draft.definition, context.clock.now()),
    };
  }

  private async servicesOf({
    owner,
    runs,
  }: ScheduleDefinition): Promise<Service[]> {
    const { experiments, ranking, context } = this.parts;
    if (runs.kind === 'experiment')
      return experiments.targetsOf(runs.experiment);
    requireEnvironment(
      context.environments,
      'runs.environment',
      runs.environment,
    );
    const services = (await ranking.topology()).services.filter(
      service => service.entityRef && service.owner === owner,
    );
    if (services.length === 0)
      throw new InputError(
        `owner: ${owner} owns no service, so there is nothing to pick from. Set spec.owner on its Components.`,
      );
    return services;
  }

  private async requireRoom(owner: string): Promise<void> {
    const { total } = await this.parts.schedules.list({
      owner,
      limit: 1,
      offset: 0,
    });
    if (total >= this.parts.settings.schedules.perTeam)
      throw new InputError(
        `owner: ${owner} has ${total} schedules, which is the limit. Delete one first.`,
      );
  }
}
