import { InputError } from '@backstage/errors';
import { Incident, IncidentSeverity } from '@faultline/plugin-chaos-common';
import { Row } from '../../files/csv';
import { openIncidentCsv, OwnColumns } from './openIncidentCsv';
import { RowReader } from './RowReader';
import { DateOrder, TimestampReader } from './TimestampReader';

export const MAX_INCIDENT_CSV_BYTES = 50 * 2 ** 20;
const MAX_ROWS = 500_000;

export interface IncidentCsvOptions {
  /** For times that name no zone. UTC by default. */
  timeZone?: string;
  /** For dates such as 03/04/2026, where the file's other dates do not tell. */
  dateOrder?: DateOrder;
  columns?: OwnColumns;
  /** The user's own words, in lower case. */
  severities?: Map<string, IncidentSeverity>;
}

export function checkIncidentCsvSize(bytes: number): void {
  if (bytes > MAX_INCIDENT_CSV_BYTES) {
    throw new InputError(
      `The file is larger than ${
        MAX_INCIDENT_CSV_BYTES / 2 ** 20
      } MiB. Leave out the oldest incidents, or columns that are not read.`,
    );
  }
}

/** Each row that cannot be read is a warning with its line. A wrong, cut-off or ambiguous file throws an `InputError`. */
export function readIncidentCsv(
  bytes: Uint8Array,
  {
    timeZone,
    dateOrder,
    columns,
    severities = new Map(),
  }: IncidentCsvOptions = {},
): { incidents: Incident[]; skippedRows: number; warnings: string[] } {
  checkIncidentCsvSize(bytes.length);
  const times = new TimestampReader(timeZone, dateOrder);
  const csv = openIncidentCsv(bytes, columns);
  const reader = new RowReader(csv, times, severities);
  const rows: Row[] = [];
  csv.forEach(row => {
    if (rows.push(row) > MAX_ROWS)
      throw new InputError(
        `The file has more than ${MAX_ROWS} rows. Leave out the oldest incidents.`,
      );
    reader.learnFrom(row);
  });

  const last = rows.at(-1);
  const endsInLineBreak = '\r\n'.includes(String.fromCharCode(bytes.at(-1)!));
  if (last && !endsInLineBreak && reader.isCutOff(last)) {
    throw new InputError(
      `The file ends in the middle of line ${last.line}. It may be cut off: export it again, or complete that line.`,
    );
  }
  const incidents = rows.flatMap(row => reader.read(row));
  const warnings = reader.warnings.toList();
  if (last && incidents.length === 0)
    throw new InputError(`No row of the file can be read. ${warnings[0]}`);
  if (!last)
    warnings.push(
      'The file has a header, but no incident. Check the filter and the period of its export.',
    );
  return { incidents, skippedRows: reader.skippedRows, warnings };
}
