import { ConflictError } from '@backstage/errors';
import { Narrowing, ServiceConstraints } from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';
import { STORED } from '../platform/STORED';

export type StoredNarrowing = Pick<
  ServiceConstraints,
  'narrowing' | 'revision' | 'updatedBy' | 'updatedAt'
>;

interface Row {
  entity_ref: string;
  revision: number;
  narrowing: string;
  updated_by: string;
  updated_at: string;
}

export class NarrowingStore {
  constructor(private readonly knex: Knex) {}

  async get(entityRef: string): Promise<StoredNarrowing> {
    const row = await this.knex<Row>('narrowings')
      .where({ entity_ref: entityRef })
      .first();
    return row
      ? {
          narrowing: STORED.narrowings.narrowing.read(row.narrowing),
          revision: row.revision,
          updatedBy: row.updated_by,
          updatedAt: row.updated_at,
        }
      : { narrowing: {}, revision: 0 };
  }

  async ofEntities(entityRefs: string[]): Promise<Map<string, Narrowing>> {
    const rows = await this.knex<Row>('narrowings').whereIn(
      'entity_ref',
      entityRefs,
    );
    return new Map(
      rows.map(row => [
        row.entity_ref,
        STORED.narrowings.narrowing.read(row.narrowing),
      ]),
    );
  }

  /** Throws if somebody has saved since `revision` was read. */
  async save(
    entityRef: string,
    { narrowing, revision, updatedBy, updatedAt }: Required<StoredNarrowing>,
  ): Promise<void> {
    const columns = {
      revision: revision + 1,
      narrowing: STORED.narrowings.narrowing.write(narrowing),
      updated_by: updatedBy,
      updated_at: updatedAt,
    };
    const table = this.knex<Row>('narrowings');
    const saved =
      revision === 0
        ? (
            await table
              .insert({ entity_ref: entityRef, ...columns })
              .onConflict('entity_ref')
              .ignore()
              .returning('revision')
          ).length
        : await table
            .where({ entity_ref: entityRef, revision })
            .update(columns);
    if (saved === 0)
      throw new ConflictError(
        `The limits of ${entityRef} have changed since you read them. Read them again, and repeat your change.`,
      );
  }
}
