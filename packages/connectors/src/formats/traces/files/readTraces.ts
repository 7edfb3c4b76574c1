import { InputError } from '@backstage/errors';
import { ObservedTopology } from '@faultline/plugin-chaos-common';
import { closeSync, createReadStream, openSync, readSync } from 'node:fs';
import { observeTopology } from '../spans/observeTopology';
import { Span } from '../spans/Span';
import { SpanData, SpanTable } from '../spans/SpanTable';
import { fileError, listFiles } from '../../../files/listFiles';
import { FilePart, halve } from './halve';
import { Bytes, CHUNK_BYTES, readSpans } from './readSpans';

const TRACE_FILE = /\.(json|jsonl|ndjson|pb|binpb|otlp)(\.gz)?$/i;
const NO_SPANS = 'holds no Jaeger, OTLP or Zipkin v2 spans';

type SpansRead = Awaited<ReturnType<typeof readSpans>>;

interface TraceFile {
  name: string;
  readInto(table: SpanTable): Promise<SpansRead>;
}

/** Each chunk overwrites the last, which only the JSON reader allows. */
function* bytesOf({
  path,
  start,
  end,
  before = '',
  after = '',
}: FilePart): Iterable<Buffer> {
  yield Buffer.from(before);
  const chunk = Buffer.alloc(CHUNK_BYTES);
  const file = openSync(path, 'r');
  try {
    for (let at = start, size = 1; at < end && size > 0; at += size) {
      size = readSync(file, chunk, 0, Math.min(CHUNK_BYTES, end - at), at);
      yield chunk.subarray(0, size);
    }
  } finally {
    closeSync(file);
  }
  yield Buffer.from(after);
}

/** The spans of a part of a file, as plain data. */
export async function readTracePart(
  part: FilePart,
): Promise<SpansRead & { spans: SpanData }> {
  const table = new SpanTable();
  const read = await readSpans(bytesOf(part), part.path, span =>
    table.add(span),
  );
  return { ...read, spans: table.toData() };
}

async function readFile(
  path: string,
  table: SpanTable,
  readAside?: typeof readTracePart,
): Promise<SpansRead> {
  const halves = readAside && (await halve(path));
  const add = (span: Span): void => table.add(span);
  if (!halves)
    return readSpans(
      createReadStream(path, { highWaterMark: CHUNK_BYTES }),
      path,
      add,
    );
  const [second, first] = await Promise.all([
    readAside(halves[1]),
    readSpans(bytesOf(halves[0]), path, add),
  ]);
  table.append(second.spans);
  return {
    count: first.count + second.count,
    warnings: [...first.warnings, ...second.warnings],
  };
}

async function readAll(files: TraceFile[]): Promise<ObservedTopology> {
  const table = new SpanTable();
  const warnings: string[] = [];
  for (const { name, readInto } of files) {
    const read = await readInto(table).catch(error => {
      throw error.syscall === 'open' ? fileError(name, error) : error;
    });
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
  return readAll([
    {
      name,
      readInto: table => readSpans(input, name, span => table.add(span)),
    },
  ]);
}

/**
 * Reads files and folders as one export, so that a trace may be spread over several files.
 * `readAside` calls `readTracePart` on another thread, which then reads half of each large file.
 */
export async function readTraceFiles(
  paths: string[],
  readAside?: typeof readTracePart,
): Promise<ObservedTopology> {
  const files = await listFiles(paths, TRACE_FILE);
  return readAll(
    files.map(({ path }) => ({
      name: path,
      readInto: table => readFile(path, table, readAside),
    })),
  ).catch(error => {
    if (!readAside) throw error;
    // The cut may have been wrong. If not, only a whole read names the error's true place.
    return readTraceFiles(paths);
  });
}
