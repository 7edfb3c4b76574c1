import { Knex } from 'knex';
import { createHash, randomUUID } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Parts } from './Source';

const TABLE = 'source_chunks';
const CHUNK_ITEMS = 500;
/** Chunks that no source names may be about to be named, or still be loading elsewhere. */
const ORPHAN_GRACE_MS = 10 * 60_000;

interface Chunk {
  part: string;
  items: string;
}

export async function toChunks(
  parts: Partial<Parts>,
): Promise<{ chunks: Chunk[]; digest: string }> {
  const chunks: Chunk[] = [];
  const hash = createHash('sha256');
  for (const [part, list] of Object.entries<unknown[]>(parts)) {
    for (let start = 0; start < list.length; start += CHUNK_ITEMS) {
      const items = JSON.stringify(list.slice(start, start + CHUNK_ITEMS));
      hash.update(part).update(items);
      chunks.push({ part, items });
      await nextTurn();
    }
  }
  return { chunks, digest: hash.digest('hex') };
}

/**
 * Versions of data that never change once written. They need no transaction, which on SQLite would
 * keep drills from writing, and the event loop turns between chunks.
 */
export class DatabaseChunkStore {
  constructor(private readonly knex: Knex) {}

  /** Gives the new version. */
  async write(chunks: Chunk[]): Promise<string> {
    const version = randomUUID();
    const created_at = new Date().toISOString();
    for (const [seq, chunk] of chunks.entries()) {
      await this.knex(TABLE).insert({ version, seq, created_at, ...chunk });
      await nextTurn();
    }
    return version;
  }

  /** Undefined if the version has been swept. */
  async read(
    version: string,
    count: number,
  ): Promise<Partial<Parts> | undefined> {
    const parts: Record<string, unknown[]> = {};
    for (let seq = 0; seq < count; seq++) {
      const chunk: Chunk | undefined = await this.knex(TABLE)
        .where({ version, seq })
        .first('part', 'items');
      if (!chunk) return undefined;
      (parts[chunk.part] ??= []).push(...JSON.parse(chunk.items));
      await nextTurn();
    }
    return parts;
  }

  async sweep(versionsInUse: Knex.QueryBuilder): Promise<void> {
    const cutoff = new Date(Date.now() - ORPHAN_GRACE_MS).toISOString();
    const orphans = await this.knex(TABLE)
      .where('created_at', '<', cutoff)
      .whereNotIn('version', versionsInUse)
      .select('version', 'seq');
    for (const orphan of orphans) {
      await this.knex(TABLE).where(orphan).delete();
      await nextTurn();
    }
  }
}
