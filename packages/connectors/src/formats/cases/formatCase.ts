import { plainLines, Telemetry, TimeSeries } from '@faultline/core';
import { stringify } from 'csv-stringify/sync';
import { OPTIONAL_SPAN_COLUMNS, SPAN_COLUMNS } from './readCaseFolder';

type Row = (string | number | undefined)[];

function formatRows(rows: Row[]): string {
  return stringify(rows, {
    escape_formulas: true,
    cast: { string: text => plainLines(text) },
  });
}

function metricRows(metrics: TimeSeries[]): Row[] {
  const rows = new Map<number, Row>();
  for (const [column, { times, values }] of metrics.entries()) {
    times.forEach((at, index) => {
      if (!rows.has(at)) rows.set(at, [at, ...metrics.map(() => '')]);
      rows.get(at)![column + 1] = values[index];
    });
  }
  return [
    ['time', ...metrics.map(({ service, name }) => `${service}_${name}`)],
    ...[...rows].sort((a, b) => a[0] - b[0]).map(([, row]) => row),
  ];
}

function micros(seconds: number): number {
  return Math.round(seconds * 1e6);
}

/** The files of a folder that `readCaseFolder` reads, by name. `labels` go into `case.json`. */
export function formatCase(
  { metrics, spans, logs, edges }: Telemetry,
  labels: { injectTime: number },
): Record<string, string> {
  const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;
  const files: Record<string, string> = {
    'case.json': json(labels),
    'topology.json': json({ edges }),
    'metrics.csv': formatRows(
      metricRows(metrics.filter(({ times }) => times.length > 0)),
    ),
  };
  if (spans.length > 0) {
    files['traces.csv'] = formatRows([
      [...SPAN_COLUMNS, ...OPTIONAL_SPAN_COLUMNS],
      ...spans.map(span => [
        span.traceId,
        span.id,
        span.parentId,
        span.service,
        span.operation,
        micros(span.start),
        micros(span.seconds),
        span.peer,
        span.failed ? 'true' : '',
      ]),
    ]);
  }
  if (logs.length > 0) {
    files['logs.csv'] = formatRows([
      ['timeMicros', 'service', 'traceId', 'spanId', 'message', 'peer'],
      ...logs.map(line => [
        micros(line.at),
        line.service,
        line.traceId,
        '',
        line.message,
        line.peer,
      ]),
    ]);
  }
  return files;
}
