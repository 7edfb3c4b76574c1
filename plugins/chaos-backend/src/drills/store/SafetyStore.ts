import { ConflictError } from '@backstage/errors';
import { Halt, StopReason, TargetLock } from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';
import { DrillRecord } from '../DrillRecord';
import { atGate, DrillRow, recordOf } from './DrillRow';

async function readHalt(knex: Knex): Promise<Halt | null> {
  const { halt } = await knex('drill_gate').first('halt');
  return halt ? JSON.parse(halt) : null;
}

export async function refuseIfHalted(knex: Knex): Promise<void> {
  const halt = await readHalt(knex);
  if (halt)
    throw new ConflictError(
      `${halt.by} stopped all drills at ${halt.at}. An administrator can lift that on the Chaos page.`,
    );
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
        .update({ halt: JSON.stringify(halt) });
      await transaction<DrillRow>('drills')
        .where({ active: true })
        .update({ stop_request: JSON.stringify(reason) });
      await transaction('series')
        .whereNull('ended_at')
        .update({ stop_request: JSON.stringify(reason) });
    });
  }

  async liftHalt(): Promise<void> {
    await this.knex('drill_gate').update({ halt: null });
  }

  async lockingDrills(): Promise<DrillRecord[]> {
    return (
      await this.knex<DrillRow>('drills')
        .where({ locked: true })
        .orderBy('position')
    ).map(recordOf);
  }

  async locks(): Promise<TargetLock[]> {
    return (await this.lockingDrills()).map(
      ({
        report: { id, service, entityRef, environment, endedAt, outstanding },
      }) => ({
        drillId: id,
        service,
        entityRef,
        environment,
        since: endedAt!,
        ...outstanding!,
      }),
    );
  }

  /** Ends a lock and stores the amended report. Gives false if it had already ended. */
  async unlock({ report }: Pick<DrillRecord, 'report'>): Promise<boolean> {
    return (
      (await this.knex<DrillRow>('drills')
        .where({ id: report.id, locked: true })
        .update({ locked: false, report: JSON.stringify(report) })) > 0
    );
  }
}
