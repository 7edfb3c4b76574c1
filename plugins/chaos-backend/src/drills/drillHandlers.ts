import { reportToMarkdown } from '@faultline/core';
import { DrillReport, SafetyStatus } from '@faultline/plugin-chaos-common';
import { Access, Caller } from '../access/Access';
import { Handlers } from '../api/Handlers';
import { Teams } from '../ranking/Teams';
import { DrillService } from './DrillService';
import { DrillStore } from './store/DrillStore';
import { SafetyStore } from './store/SafetyStore';

export function drillHandlers(parts: {
  access: Access;
  drills: DrillService;
  store: DrillStore;
  logs: { report(caller: Caller, id: string): Promise<DrillReport> };
  safety: SafetyStore;
  teams: Teams;
  withComparison(report: DrillReport): Promise<DrillReport>;
}): Handlers<'drills' | 'safety'> {
  const { access, drills, store, logs, safety, withComparison } = parts;
  const reportOf = async (caller: Caller, id: string): Promise<DrillReport> =>
    withComparison(await logs.report(caller, id));
  const safetyStatus = async (caller: Caller): Promise<SafetyStatus> => ({
    halt: await safety.halt(),
    locks: await safety.locks(),
    // The answer to Stop all must not depend on the catalog being up.
    mayAdminister: await access.mayAdminister(caller).catch(() => false),
  });

  return {
    startDrill: ({ caller, body, headers }) =>
      drills.start(caller, {
        ...body,
        idempotencyKey: headers['idempotency-key'],
      }),
    getDrills: async ({ query }) =>
      store.list({
        ...query,
        services: await parts.teams.serviceIds(query.team),
      }),
    getDrill: ({ caller, params }) => reportOf(caller, params.id),
    getMarkdownReport: async ({ caller, params }) =>
      reportToMarkdown(await reportOf(caller, params.id)),
    async getSamples({ params, query }) {
      const { id } = await store.report(params.id);
      return { items: await store.samples(id, query.after) };
    },
    stopDrill: ({ caller, params, body }) =>
      drills.stop(caller, params.id, body.reason),

    getSafety: ({ caller }) => safetyStatus(caller),
    async stopAll({ caller, body }) {
      await drills.stopAll(caller, body.reason);
      return safetyStatus(caller);
    },
    async liftStopAll({ caller, body: { reason } }) {
      await access.asAdministrator(caller, 'stop-all-lift', { reason }, () =>
        safety.liftHalt(),
      );
      return safetyStatus(caller);
    },
    async releaseLock({ caller, params: { id: drillId }, body: { reason } }) {
      await access.asAdministrator(
        caller,
        'lock-release',
        { drillId, reason },
        () => drills.releaseLock(drillId, caller.name, reason),
      );
      return safetyStatus(caller);
    },
  };
}
