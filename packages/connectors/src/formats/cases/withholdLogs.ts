import { DrillExport } from '@faultline/plugin-chaos-common';
import Papa from 'papaparse';

/** An export that has the log lines of only the services that `mayRead` allows. */
export function withholdLogs(
  files: DrillExport['files'],
  mayRead: (service: string) => boolean,
): DrillExport {
  const [header = [], ...rows] = Papa.parse<string[]>(files['logs.csv'] ?? '', {
    delimiter: ',',
    skipEmptyLines: true,
  }).data;
  const column = header.indexOf('service');
  const services = new Set(rows.map(row => row[column]));
  const withheldLogs = [...services].filter(service => !mayRead(service));
  if (withheldLogs.length === 0) return { files, withheldLogs };
  const kept = rows.filter(row => !withheldLogs.includes(row[column]));
  const text = Papa.unparse([header, ...kept], { newline: '\n' });
  return { files: { ...files, 'logs.csv': `${text}\n` }, withheldLogs };
}
