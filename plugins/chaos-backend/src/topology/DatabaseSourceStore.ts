import { Knex } from 'knex';
import { DatabaseChunkStore, toChunks } from './DatabaseChunkStore';
import { Parts, Snapshot, sourceId, SourceKey, UPLOAD } from './Source';

const TABLE = 'sources';
/** A source that no replica has tried for this long has left the configuration. */
const ABANDONED_MS = 30 * 86_400_000;

export interface SourceRow extends SourceKey {
  id: string;
  attempted_at: string;
  error: string | null;
  read_at: string | null;
  summary: string | null;
  /** A JSON list. */
  warnings: string | null;
  version: string | null;
  digest: string | null;
  chunk_count: number | null;
}

/** Each source's last good data. Of two reads, the one that began later wins, on whichever replica. */
export class DatabaseSourceStore {
  private readonly chunks: DatabaseChunkStore;
  private readonly loaded = new Map<
    string,
    { version: string; parts: Partial<Parts> }
  >();

  constructor(private readonly knex: Knex) {
    this.chunks = new DatabaseChunkStore(knex);
  }

  async list(): Promise<SourceRow[]> {
    const rows: SourceRow[] = await this.knex(TABLE).orderBy('id');
    for (const id of this.loaded.keys()) {
      if (!rows.some(row => row.id === id)) this.loaded.delete(id);
    }
    return rows;
  }

  /** Empty where no read has succeeded. */
  async load(key: SourceKey): Promise<Partial<Parts>> {
    const id = sourceId(key);
    const row = await this.find(id);
    if (!row?.version) return {};
    const cached = this.loaded.get(id);
    if (cached?.version === row.version) return cached.parts;
    const parts = await this.chunks.read(row.version, row.chunk_count!);
    if (parts) {
      this.loaded.set(id, { version: row.version, parts });
      return parts;
    }
    if ((await this.find(id))?.version !== row.version) return this.load(key);
    throw new Error(`The stored data of ${id} is incomplete`);
  }

  async save(key: SourceKey, snapshot: Snapshot, began: Date): Promise<void> {
    const id = sourceId(key);
    const { chunks, digest } = await toChunks(snapshot.parts);
    const outcome = {
      attempted_at: began.toISOString(),
      read_at: began.toISOString(),
      error: null,
      summary: snapshot.summary,
      warnings: JSON.stringify(snapshot.warnings),
    };
    const unchanged = await this.unlessNewer(id, began)
      .where({ digest })
      .update(outcome);
    if (unchanged > 0) return;

    const version = await this.chunks.write(chunks);
    await this.upsert(key, began, {
      ...outcome,
      version,
      digest,
      chunk_count: chunks.length,
    });
    this.loaded.set(id, { version, parts: snapshot.parts });
  }

  async saveFailure(key: SourceKey, error: string, began: Date): Promise<void> {
    await this.upsert(key, began, {
      attempted_at: began.toISOString(),
      // It may quote a binary file, and PostgreSQL refuses this one character.
      error: error.replaceAll('\0', ''),
    });
  }

  /** Whether there was such a source. */
  async remove(key: SourceKey): Promise<boolean> {
    return (await this.knex(TABLE).where('id', sourceId(key)).delete()) > 0;
  }

  /** Deletes what is no longer in use. */
  async sweep(): Promise<void> {
    const cutoff = new Date(Date.now() - ABANDONED_MS).toISOString();
    await this.knex(TABLE)
      .whereNot({ type: UPLOAD })
      .where('attempted_at', '<', cutoff)
      .delete();
    await this.chunks.sweep(
      this.knex(TABLE).whereNotNull('version').select('version'),
    );
  }

  private async find(id: string): Promise<SourceRow | undefined> {
    return this.knex(TABLE).where({ id }).first();
  }

  private unlessNewer(id: string, began: Date): Knex.QueryBuilder {
    return this.knex(TABLE)
      .where({ id })
      .where('attempted_at', '<=', began.toISOString());
  }

  private async upsert(
    { kind, name, type }: SourceKey,
    began: Date,
    columns: Partial<SourceRow>,
  ): Promise<void> {
    const id = sourceId({ kind, name, type });
    await this.knex(TABLE)
      .insert({ id, kind, name, type, ...columns })
      .onConflict('id')
      .merge(Object.keys(columns))
      .where(`${TABLE}.attempted_at`, '<=', began.toISOString());
  }
}
