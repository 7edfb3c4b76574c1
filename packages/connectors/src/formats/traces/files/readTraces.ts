import { InputError } from '@backstage/errors';
import { ObservedTopology } from '@faultline/plugin-chaos-common';
import { createReadStream } from 'node:fs';
import { observeTopology } from '../spans/observeTopology';
import { SpanTable } from '../spans/SpanTable';
import { fileError, listFiles } from '../../../files/listFiles';
import { Bytes, CHUNK_BYTES, readSpans } from './readSpans';

const TRACE_FILE = /\.(json|jsonl|ndjson|pb|binpb|otlp)(\.gz)?$/i;
const NO_SPANS = 'holds no Jaeger, OTLP or Zipkin v2 spans';

interface TraceFile {
  name: string;
  open(): Bytes;
}

async function readAll(files: TraceFile[]): Promise<ObservedTopology> {
  const table = new SpanTable();
  const warnings: string[] = [];
  for (const { name, open } of files) {
    const read = await readSpans(open(), name, span => table.add(span)).catch(
      error => {
        throw error.syscall === 'open' ? fileError(name, error) : error;
      },
    );
    if (read.count > 0)
      warnings.push(...read.warnings.map(warning => `${name}: ${warning}`));
    else warnings.push([`${name} ${NO_SPANS}.`, ...read.warnings].join(' '));
  }
  if (table.length === 0) {
    throw new InputError(
      `${warnings[0]} Check that it is a trace export, and that its search found traces.`,
    );
  }
  const topology = observeTopology(table);
  return { ...topology, warnings: [...warnings, ...topology.warnings] };
}

/** Reads one export as it arrives, gzipped or not, in any of the formats. `name` is for messages. */
export function readTraces(
  input: Bytes,
  { name }: { name: string },
): Promise<ObservedTopology> {
  return readAll([{ name, open: () => input }]);
}

/** Reads files and folders as one export, so that a trace may be spread over several files. */
export async function readTraceFiles(
  paths: string[],
): Promise<ObservedTopology> {
  const files = (await listFiles(paths, TRACE_FILE)).map(({ path }) => ({
    name: path,
    open: () => createReadStream(path, { highWaterMark: CHUNK_BYTES }),
  }));
  return readAll(files);
}
