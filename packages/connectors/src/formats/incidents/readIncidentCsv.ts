import { InputError } from '@backstage/errors';
import { Incident } from '@faultline/plugin-chaos-common';
import { eachInTurns } from '../../incidents/eachInTurns';
import { findHeader } from './findHeader';
import { readRows } from './readRows';
import { RowReader } from './RowReader';
import { DateOrder, TimestampReader } from './TimestampReader';

export const MAX_INCIDENT_CSV_BYTES = 50 * 2 ** 20;

export interface IncidentCsvOptions {
  /** For times that name no zone. UTC by default. */
  timeZone?: string;
  /** For dates such as 03/04/2026, where the file's other dates do not tell. */
  dateOrder?: DateOrder;
  signal?: AbortSignal;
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
export async function readIncidentCsv(
  bytes: Uint8Array,
  { timeZone, dateOrder, signal }: IncidentCsvOptions = {},
): Promise<{ incidents: Incident[]; warnings: string[] }> {
  checkIncidentCsvSize(bytes.length);
  const times = new TimestampReader(timeZone, dateOrder);
  const header = findHeader(bytes);
  const rows = await readRows(bytes, header, signal);
  const reader = new RowReader(header, times);
  await eachInTurns(rows, row => reader.learnFrom(row), signal);

  const last = rows.at(-1);
  const endsInLineBreak = '\r\n'.includes(String.fromCharCode(bytes.at(-1)!));
  if (last && !endsInLineBreak && reader.isCutOff(last)) {
    throw new InputError(
      `The file ends in the middle of line ${last.line}. It may be cut off: export it again, or complete that line.`,
    );
  }
  const incidents: Incident[] = [];
  await eachInTurns(
    rows,
    row => {
      const incident = reader.read(row);
      if (incident) incidents.push(incident);
    },
    signal,
  );
  const warnings = reader.warnings.toList();
  if (last && incidents.length === 0)
    throw new InputError(`No row of the file can be read. ${warnings[0]}`);
  return { incidents, warnings };
}
