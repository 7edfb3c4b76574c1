import { DrillExport } from '@faultline/plugin-chaos-common';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';

/** An export that has the log lines of only the services named. */
export function withholdLogs(
  files: DrillExport['files'],
  readable: string[],
): DrillExport {
  const [header = [], ...rows]: string[][] = parse(files['logs.csv'] ?? '');
  const column = header.indexOf('service');
  const services = new Set(rows.map(row => row[column]));
  const withheldLogs = [...services].filter(
    service => !readable.includes(service),
  );
  if (withheldLogs.length === 0) return { files, withheldLogs };
  const kept = rows.filter(row => !withheldLogs.includes(row[column]));
  const text = stringify([header, ...kept]);
  return { files: { ...files, 'logs.csv': text }, withheldLogs };
}
