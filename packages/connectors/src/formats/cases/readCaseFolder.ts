import { InputError } from '@backstage/errors';
import { counted, LogLine, Telemetry, TimedSpan } from '@faultline/core';
import { readdir } from 'node:fs/promises';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { fileError } from '../../files/listFiles';
import { readTextFile } from '../../files/text';
import { checkShape, parseYaml } from '../../files/yaml';
import { readMetrics, secondsOf } from './readMetrics';
import { readTable } from './readTable';
import { withOneSpelling } from './withOneSpelling';

const caseSchema = z.object({
  injectTime: z
    .union([z.number(), z.string()])
    .transform(time => secondsOf(String(time)))
    .pipe(z.number('must be a date, or in epoch seconds'))
    .nullish(),
});
const topologySchema = z.object({
  edges: z.array(z.object({ from: z.string(), to: z.string() })),
});

export interface RecordedCase {
  telemetry: Telemetry;
  /** Epoch seconds. */
  injectedAt?: number;
  warnings: string[];
}

function noteSkipped(path: string, rows: number, warnings: string[]): void {
  if (rows > 0)
    warnings.push(
      `${path}: left out for lack of a service or a time: ${counted(
        rows,
        'row',
      )}.`,
    );
}

export const SPAN_COLUMNS = [
  'traceId',
  'spanId',
  'parentSpanId',
  'service',
  'operation',
  'startMicros',
  'durationMicros',
];
export const OPTIONAL_SPAN_COLUMNS = ['peer', 'failed'];

async function readSpans(
  path: string,
  warnings: string[],
): Promise<TimedSpan[]> {
  const table = await readTable(path, SPAN_COLUMNS);
  const [trace, id, parent, service, operation, start, duration] =
    SPAN_COLUMNS.map(table.column);
  const [peer, failed] = OPTIONAL_SPAN_COLUMNS.map(table.column);
  const spans: TimedSpan[] = [];
  let skipped = 0;
  table.forEach((cells, number) => {
    const span = {
      traceId: cells[trace],
      id: cells[id],
      parentId: cells[parent] || undefined,
      service: cells[service],
      operation: cells[operation],
      start: number(start) / 1e6,
      seconds: number(duration) / 1e6,
      peer: cells[peer] || undefined,
      failed: /^(true|1)$/i.test(cells[failed] ?? '') || undefined,
    };
    if (span.service && span.start >= 0 && span.seconds >= 0) spans.push(span);
    else skipped++;
  });
  noteSkipped(path, skipped, warnings);
  return spans;
}

async function readLogs(path: string, warnings: string[]): Promise<LogLine[]> {
  const required = ['timeMicros', 'service', 'message'];
  const table = await readTable(path, required);
  const [time, service, message, trace, peer] = [
    ...required,
    'traceId',
    'peer',
  ].map(table.column);
  const logs: LogLine[] = [];
  let skipped = 0;
  table.forEach((cells, number) => {
    const line = {
      at: number(time) / 1e6,
      service: cells[service],
      traceId: cells[trace] || undefined,
      message: cells[message],
      peer: cells[peer] || undefined,
    };
    if (line.service && line.at >= 0) logs.push(line);
    else skipped++;
  });
  noteSkipped(path, skipped, warnings);
  return logs;
}

async function readJson<T>(
  paths: string[],
  schema: z.ZodType<T>,
): Promise<T | undefined> {
  const path = paths.find(each => existsSync(each));
  if (!path) return undefined;
  return checkShape(path, schema, parseYaml(path, await readTextFile(path))[0]);
}

/** A folder with any of `metrics`, `traces` and `logs` as `.csv` or `.csv.gz`, and optionally `case.json` and `topology.json`. */
export async function readCaseFolder(folder: string): Promise<RecordedCase> {
  const names = await readdir(folder).catch(error => {
    throw fileError(folder, error);
  });
  const [metrics, traces, logs] = ['metrics', 'traces', 'logs'].map(kind => {
    const found = names.filter(name =>
      [`${kind}.csv`, `${kind}.csv.gz`].includes(name.toLowerCase()),
    );
    return found.sort()[0] && join(folder, found[0]);
  });
  if (!metrics && !traces && !logs) {
    throw new InputError(
      `${folder} holds no metrics.csv, traces.csv or logs.csv, plain or gzipped. Name each case's own folder.`,
    );
  }
  const topology = await readJson(
    [join(folder, 'topology.json'), join(folder, '..', 'topology.json')],
    topologySchema,
  );
  const labels = await readJson([join(folder, 'case.json')], caseSchema);
  const warnings: string[] = [];
  const telemetry = withOneSpelling({
    metrics: metrics ? await readMetrics(metrics, warnings) : [],
    spans: traces ? await readSpans(traces, warnings) : [],
    logs: logs ? await readLogs(logs, warnings) : [],
    edges: topology?.edges ?? [],
  });
  if (
    !telemetry.metrics.some(series => series.times.length) &&
    !telemetry.spans.length &&
    !telemetry.logs.length
  )
    throw new InputError(
      `${folder} holds headers, but no data. Export it again.`,
    );
  return { telemetry, injectedAt: labels?.injectTime ?? undefined, warnings };
}
