import { Knex } from 'knex';
import { DRILL_JSON } from '../drills/store/DRILL_JSON';
import { FIX_JSON } from '../fixes/FIX_JSON';
import { STORED } from '../platform/STORED';
import { StoredJson } from '../platform/StoredJson';

const { spec, state, evidence, stopRequest: stop_request } = DRILL_JSON;
const COLUMNS: Record<string, Record<string, StoredJson<any>>> = {
  ...STORED,
  ...FIX_JSON,
  drills: { spec, state, evidence, stop_request },
  drill_injections: { details: DRILL_JSON.injection },
  drill_samples: { sample: DRILL_JSON.sample },
  drill_events: { summary: DRILL_JSON.summary },
  drill_gate: { halt: DRILL_JSON.halt },
  pending_diagnoses: { input: DRILL_JSON.diagnosisInput },
};

/** Throws if a JSON column holds what its schema does not allow. */
export async function checkStoredValues(knex: Knex): Promise<void> {
  for (const [table, columns] of Object.entries(COLUMNS))
    for (const row of await knex(table))
      for (const [column, format] of Object.entries(columns)) {
        const { error } =
          row[column] === null
            ? {}
            : format.schema.safeParse(format.read(row[column]));
        if (error) throw new Error(`${table}.${column}: ${error.message}`);
      }
}
