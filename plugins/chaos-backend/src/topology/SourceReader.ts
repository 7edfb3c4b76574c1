import { LoggerService } from '@backstage/backend-plugin-api';
import { SourceStatus } from '@faultline/plugin-chaos-common';
import { once } from 'node:events';
import { messageOf } from '../platform/messageOf';
import { DatabaseSourceStore, SourceRow } from './DatabaseSourceStore';
import { Snapshot, Source, SourceKey } from './Source';
import { SourceUse } from './SourceUse';

const READ_TIMEOUT_MINUTES = 5;
const MAX_WARNINGS = 200;

async function timedOut(signal: AbortSignal): Promise<never> {
  await once(signal, 'abort');
  throw new Error(`It gave no answer in ${READ_TIMEOUT_MINUTES} minutes`);
}

function stateOf(row?: SourceRow): SourceStatus['state'] {
  if (!row) return 'pending';
  if (row.error === null) return 'fresh';
  return row.read_at ? 'stale' : 'failed';
}

export function statusOf(
  key: SourceKey,
  row?: SourceRow,
  use?: SourceUse,
): SourceStatus {
  const warnings: string[] = [
    ...(use?.warnings ?? []),
    ...JSON.parse(row?.warnings ?? '[]'),
  ];
  const more = warnings.length - MAX_WARNINGS;
  return {
    kind: key.kind as SourceStatus['kind'],
    name: key.name,
    type: key.type,
    state: stateOf(row),
    readAt: row?.read_at ?? null,
    error: row?.error ?? undefined,
    summary: (row?.summary ?? 'Nothing read yet') + (use?.summary ?? ''),
    warnings:
      more > 0
        ? [...warnings.slice(0, MAX_WARNINGS), `And ${more} more.`]
        : warnings,
  };
}

/** Reads sources into the store. One that fails keeps its data, and its error is stored beside it. */
export class SourceReader {
  constructor(
    private readonly store: DatabaseSourceStore,
    private readonly logger: LoggerService,
  ) {}

  async read(source: Source): Promise<void> {
    const began = new Date();
    const stored = await this.store.load(source);
    const signal = AbortSignal.timeout(READ_TIMEOUT_MINUTES * 60_000);
    let snapshot: Snapshot;
    try {
      snapshot = await Promise.race([
        source.read(stored, signal),
        timedOut(signal),
      ]);
    } catch (error) {
      const message = messageOf(error);
      this.logger.warn(
        `Could not read the ${source.kind} source ${source.name}: ${message}`,
      );
      await this.store.saveFailure(source, message, began);
      return;
    }
    await this.store.save(source, snapshot, began);
  }
}
