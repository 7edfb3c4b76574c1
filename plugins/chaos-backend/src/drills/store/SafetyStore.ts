import { ConflictError } from '@backstage/errors';
import { Halt, StopReason, TargetLock } from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';
import { Drill, LOCKING_STATUSES, locksTarget } from '../state/Drill';
import { DRILL_JSON } from './DRILL_JSON';
import { atGate, DrillRow, readDrills } from './DrillRow';

async function readHalt(knex: Knex): Promise<Halt | null> {
  const { halt } = await knex('drill_gate').first('halt');
  return DRILL_JSON.halt.readOptional(halt);
}

export function haltMessage({ by, at }: Halt): string {
  return `${by} stopped all drills at ${at}. An administrator can lift that on the Chaos page.`;
}

export async function refuseIfHalted(knex: Knex): Promise<void> {
  const halt = await readHalt(knex);
  if (halt) throw new ConflictError(haltMessage(halt));
}

/** A query for the ids of the drills whose faults lock a target. */
export function lockingIds(knex: Knex): Knex.QueryBuilder {
  return knex('drill_injections')
    .whereIn('status', LOCKING_STATUSES)
    .select('drill_id');
}

/** Stop all, and the locks on targets whose cleanup is unconfirmed. */
export class SafetyStore {
  constructor(private readonly knex: Knex) {}

  halt(): Promise<Halt | null> {
    return readHalt(this.knex);
  }

  async stopAll(halt: Halt, reason: StopReason): Promise<void> {
    await atGate(this.knex, async transaction => {
      await transaction('drill_gate')
        .whereNull('halt')
        .update({ halt: DRILL_JSON.halt.write(halt) });
      await transaction<DrillRow>('drills')
        .where({ active: true })
        .update({ stop_request: DRILL_JSON.stopRequest.write(reason) });
      await transaction('series')
        .whereNull('ended_at')
        .update({ stop_request: DRILL_JSON.stopRequest.write(reason) });
    });
  }

  async liftHalt(): Promise<void> {
    await this.knex('drill_gate').update({ halt: null });
  }

  lockingDrills(): Promise<Drill[]> {
    return readDrills(this.knex, drills =>
      drills
        .where({ active: false })
        .whereIn('id', lockingIds(this.knex))
        .orderBy('position'),
    );
  }

  async locks(): Promise<TargetLock[]> {
    return (await this.lockingDrills()).flatMap(
      ({ id, spec, injections, endedAt, stageStartedAt }) =>
        injections
          .filter(locksTarget)
          .map(({ service, problem, manualRemoval }) => ({
            drillId: id,
            service,
            entityRef: spec.reach.find(member => member.service.id === service)!
              .service.entityRef!,
            environment: spec.experiment.blastRadius.environment,
            since: endedAt ?? stageStartedAt,
            message: problem!,
            remedy: manualRemoval,
          })),
    );
  }
}
