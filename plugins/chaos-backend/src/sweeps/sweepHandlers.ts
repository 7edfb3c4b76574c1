import { InputError } from '@backstage/errors';
import { Knex } from 'knex';
import { Access } from '../access/Access';
import { Handlers } from '../api/Handlers';
import { DrillStore } from '../drills/store/DrillStore';
import { latestSweep } from '../drills/store/sweepEvidence';
import { ExperimentService } from '../experiments/ExperimentService';
import { SweepService } from './SweepService';

export function sweepHandlers(parts: {
  access: Access;
  knex: Knex;
  store: DrillStore;
  experiments: ExperimentService;
  sweeps: SweepService;
  catchUp(): Promise<void>;
}): Handlers<'sweeps'> {
  const { access, knex, store, experiments, sweeps, catchUp } = parts;
  return {
    async getLatestSweep({ query: { entityRef, environment } }) {
      const service = await experiments.serviceByRef(entityRef);
      await catchUp();
      const id = await latestSweep(knex, service.id, environment);
      return { report: id ? await store.report(id) : undefined };
    },
    async getSweepOffer({ caller, query: { entityRef, ...wanted } }) {
      const service = await experiments.serviceByRef(entityRef);
      const forbidden = await access.whyMayNotRun(caller, service);
      if (forbidden) return { forbidden };
      try {
        return { experiment: await sweeps.offer(caller, service, wanted) };
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        return { problem: error.message };
      }
    },
    startSweep: ({ caller, body, headers }) =>
      sweeps.start(caller, {
        ...body,
        idempotencyKey: headers['idempotency-key'],
      }),
  };
}
