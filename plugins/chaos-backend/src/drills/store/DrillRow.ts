import { Knex } from 'knex';
import { Drill, holdsReach, InjectionState } from '../state/Drill';
import { toEvidence } from '../state/toReport';
import { DRILL_JSON } from './DRILL_JSON';

export interface DrillRow {
  position: number;
  id: string;
  idempotency_key: string | null;
  environment: string;
  service: string;
  entity_ref: string;
  /** Whether it holds its reach, or waits for it. */
  active: boolean;
  lease_owner: string | null;
  heartbeat: number;
  stop_request: string | null;
  injected_at: string | null;
  ended_at: string | null;
  spec: string;
  state: string;
  evidence: string | null;
}

interface InjectionRow
  extends Pick<InjectionState, 'id' | 'service' | 'status'> {
  drill_id: string;
  position: number;
  details: string;
}

/** The columns that follow from a drill's state. Evidence is written once, when it ends. */
export function columnsOf(drill: Drill): Partial<DrillRow> {
  const { id: _, spec: __, stopRequested: ___, injections, ...state } = drill;
  const evidence = drill.activity === 'done' && toEvidence(drill);
  return {
    active: holdsReach(drill),
    injected_at: injections[0]?.start ?? null,
    ended_at: drill.endedAt,
    state: DRILL_JSON.state.write(state),
    ...(evidence && { evidence: DRILL_JSON.evidence.write(evidence) }),
  };
}

export async function writeInjections(
  transaction: Knex,
  { id: drillId, injections }: Drill,
): Promise<void> {
  await transaction('drill_injections').where({ drill_id: drillId }).delete();
  for (const [
    position,
    { id, service, status, ...details },
  ] of injections.entries())
    await transaction<InjectionRow>('drill_injections').insert({
      id,
      drill_id: drillId,
      position,
      service,
      status,
      details: DRILL_JSON.injection.write(details),
    });
}

/** The drills that a query of the table `drills` finds, in its order. */
export async function readDrills(
  knex: Knex,
  query: (drills: Knex.QueryBuilder) => Knex.QueryBuilder,
): Promise<Drill[]> {
  const rows: DrillRow[] = await query(knex('drills')).select(
    'id',
    'spec',
    'state',
    'stop_request',
  );
  if (rows.length === 0) return [];
  const injections = Map.groupBy(
    await knex<InjectionRow>('drill_injections')
      .whereIn(
        'drill_id',
        rows.map(row => row.id),
      )
      .orderBy('position'),
    row => row.drill_id,
  );
  return rows.map(row => ({
    ...DRILL_JSON.state.read(row.state),
    id: row.id,
    spec: DRILL_JSON.spec.read(row.spec),
    stopRequested: row.stop_request !== null,
    injections: (injections.get(row.id) ?? []).map(
      ({ id, service, status, details }) => ({
        ...DRILL_JSON.injection.read(details),
        id,
        service,
        status,
      }),
    ),
  }));
}

/** Runs one at a time across all backends, by writing to the gate's only row first. */
export function atGate<T>(
  knex: Knex,
  action: (transaction: Knex.Transaction) => Promise<T>,
): Promise<T> {
  return knex.transaction(async transaction => {
    await transaction('drill_gate').update({ id: 1 });
    return action(transaction);
  });
}
