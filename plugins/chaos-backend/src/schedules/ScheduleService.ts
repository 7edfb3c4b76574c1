import { randomUUID } from 'node:crypto';
import { InputError } from '@backstage/errors';
import { JsonObject } from '@backstage/types';
import { isoNow } from '@faultline/connectors';
import {
  ScheduleChange,
  ScheduleDefinition,
} from '@faultline/plugin-chaos-common';
import { isEqual } from 'lodash';
import { Caller } from '../access/Access';
import { DrillStore } from '../drills/store/DrillStore';
import { nextSlot } from './checkDefinition';
import { callOff, withdraw } from './firing/announcing';
import { ScheduleParts } from './ScheduleParts';
import { servicesOf } from './servicesOf';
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
        const nextAt = isDue ? stored.nextAt : record.nextAt;
        const keepsSlot = nextAt === stored.nextAt;
        const keepsNotice =
          keepsSlot && isEqual(definition.runs, stored.definition.runs);
        await this.parts.schedules.replace(
          {
            ...record,
            nextAt,
            announced: keepsNotice ? stored.announced : undefined,
          },
          stored.nextAt,
        );
        if (!keepsNotice)
          callOff(
            this.parts,
            stored,
            `${caller.name} changed ${
              keepsSlot ? 'what it runs' : 'its times'
            }.`,
          );
      },
    );
  }

  pause(caller: Caller, id: string, reason?: string): Promise<void> {
    const message = `${caller.name} paused it${reason ? ` (${reason})` : ''}.`;
    return this.change(caller, 'schedule-pause', id, { reason }, () =>
      this.hold(id, message),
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

  /** A drill that has started runs on. One that still waits for its turn is stopped. */
  remove(caller: Caller, id: string): Promise<void> {
    const { knex, schedules, firings, worker, context } = this.parts;
    const [drills, at] = [new DrillStore(knex), isoNow(context.clock)];
    return this.change(caller, 'schedule-delete', id, {}, async () => {
      await this.hold(id, `${caller.name} deleted it.`);
      for (const { scheduleId, firing } of await firings.open())
        if (
          scheduleId === id &&
          (await drills.report(firing.drill.id)).stage === 'queued'
        )
          await drills.requestStop(firing.drill.id, {
            kind: 'schedule',
            message: 'Its schedule was deleted.',
            at,
          });
      worker.wake();
      await schedules.remove(id, at);
    });
  }

  private async hold(id: string, message: string): Promise<void> {
    const at = isoNow(this.parts.context.clock);
    await this.parts.schedules.pause(id, { kind: 'person', message, at });
    await withdraw(this.parts, id, message);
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
    const services = await servicesOf(this.parts, draft.definition);
    const fixed =
      runs.kind === 'experiment' || runs.entityRef ? services[0] : undefined;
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
