import { randomUUID } from 'node:crypto';
import { mockServices } from '@backstage/backend-test-utils';
import { systemClock } from '@faultline/connectors';
import { Sample } from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';
import { Drill, InjectionState, newDrill } from '../drills/state/Drill';
import { milestonesBetween } from '../drills/state/milestonesBetween';
import { DrillLog } from '../drills/store/DrillLog';
import { LeaseStore, Unsaved } from '../drills/store/LeaseStore';
import { specOf } from './simulation/specOf';

export const NOTHING_ELSE: Unsaved = { samples: [], milestones: [] };

export function queuedDrill(changes: Partial<Drill> = {}): Drill {
  const start = {
    id: randomUUID(),
    startedBy: 'user:default/ann',
    createdAt: '2026-06-01T00:00:00.000Z',
  };
  return { ...newDrill(specOf(), start), ...changes };
}

export function withInjection(
  drill: Drill,
  status: InjectionState['status'],
): Drill {
  const injection = {
    id: drill.id,
    step: 0,
    service: drill.spec.experiment.target.service,
    runner: 'simulated',
    replicas: ['checkout-1'],
    state: {},
    manualRemoval: 'Delete it.',
    start: drill.createdAt,
    end: null,
    status,
    problem: status === 'stuck' ? 'Held.' : null,
  };
  return { ...drill, injections: [injection] };
}

/** The drill as it would stand at its end, with a verdict that needs no figures unless one is given. */
export function ended(drill: Drill, changes: Partial<Drill> = {}): Drill {
  const { verdict = 'inconclusive' } = changes;
  const traffic = {
    requests: 300,
    required: 299,
    enough: true,
    message: 'Enough.',
  };
  const failed = { id: 'load', passed: false, message: 'No load.' };
  return {
    ...drill,
    activity: 'done',
    stage: 'done',
    endedAt: drill.createdAt,
    verdict,
    cause: 'it is a test',
    preflight: verdict === 'refused' ? [failed] : [],
    proof: { proven: true, evidence: [] },
    ...changes,
    figures: { ...drill.figures, traffic, ...changes.figures },
  };
}

/** Claims the next drill and closes it as a worker does, with its entry in the log. */
export async function endNextDrill(
  leases: LeaseStore,
  end: (drill: Drill) => Drill,
  samples: Sample[] = [],
): Promise<Drill> {
  const { drill } = (await leases.claim({ hasRoom: true }))!;
  const after = end(drill);
  await leases.save(after, {
    samples,
    milestones: milestonesBetween(drill, after),
  });
  return after;
}

export function quietLog(knex: Knex): DrillLog {
  return new DrillLog(knex, {
    clock: systemClock,
    logger: mockServices.logger.mock(),
    onFollowed() {},
  });
}
