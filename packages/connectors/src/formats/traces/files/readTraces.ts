import { InputError } from '@backstage/errors';
import { listed } from '@faultline/core';
import { ObservedTopology } from '@faultline/plugin-chaos-common';
import { closeSync, createReadStream, openSync, readSync } from 'node:fs';
import { observeTopology } from '../spans/observeTopology';
import { Span } from '../spans/Span';
import { SpanData, SpanTable } from '../spans/SpanTable';
import { Dependency, withDependencies } from '../spans/withDependencies';
import { fileError, listFiles } from '../../../files/listFiles';
import { FilePart, halve } from './halve';
import { readSpans, SpansRead } from './readSpans';
import { Bytes, CHUNK_BYTES } from './unpacked';

const TRACE_FILE = /\.((json|jsonl|ndjson|pb|binpb|otlp|bin)(\.gz)?|zstd?)$/i;
const NO_SPANS = 'holds no Jaeger, OTLP or Zipkin v2 spans';

interface TraceFile {
  name: string;
  /** Found in a folder, where it does not refuse the others if it cannot be read. */
  optional?: boolean;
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
    dependencies: [...first.dependencies, ...second.dependencies],
    warnings: [...first.warnings, ...second.warnings],
  };
}

async function readAll(files: TraceFile[]): Promise<ObservedTopology> {
  const table = new SpanTable();
  const graphs: Dependency[][] = [];
  const warnings: string[] = [];
  const refusals: Error[] = [];
  for (const { name, optional, readInto } of files) {
    const before = table.length;
    try {
      const read = await readInto(table);
      graphs.push(read.dependencies);
      if (read.count + read.dependencies.length > 0)
        warnings.push(...read.warnings.map(warning => `${name}: ${warning}`));
      else warnings.push([`${name} ${NO_SPANS}.`, ...read.warnings].join(' '));
    } catch (thrown) {
      const error = thrown as NodeJS.ErrnoException;
      const refusal = error.syscall === 'open' ? fileError(name, error) : error;
      // Part of a file is no sound basis, and its spans cannot be taken back.
      if (!optional || table.length > before) throw refusal;
      refusals.push(refusal);
    }
  }
  const dependencies = graphs.flat();
  if (table.length + dependencies.length === 0) {
    throw (
      refusals[0] ??
      new InputError(
        `${warnings[0]} Check that it is a trace export, and that its search found traces.`,
      )
    );
  }
  const spans = observeTopology(table);
  return {
    ...(dependencies.length > 0
      ? withDependencies(spans, dependencies)
      : spans),
    warnings: [
      ...refusals.map(({ message }) => `${message} It is left out.`),
      ...warnings,
      ...spans.warnings,
    ],
  };
}

/** Reads one export as it arrives, compressed or not, in any of the formats. `name` is for messages. */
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
  const others: string[] = [];
  const files = await listFiles(paths, TRACE_FILE, path => others.push(path));
  const topology = await readAll(
    files.map(({ path, named }) => ({
      name: path,
      optional: !named,
      readInto: table => readFile(path, table, readAside),
    })),
  ).catch(error => {
    if (!readAside) throw error;
  });
  // The cut may have been wrong. If not, only a whole read names the error's true place.
  if (!topology) return readTraceFiles(paths);
  if (others.length > 0)
    topology.warnings.push(
      `Not read, for lack of an ending such as .json, .jsonl, .pb or .zst: ${listed(
        others,
      )}.`,
    );
  return topology;
}
