import { InputError } from '@backstage/errors';
import { Csv, MAX_HEADER_LINE, openCsv, plainName } from '../../files/csv';

/** Each column's names, the most certain first, without case, spaces or punctuation. */
const COLUMN_NAMES = {
  timestamp: [
    'timestamp',
    'createdat',
    'createdon',
    'created',
    'startedat',
    'startsat',
    'starttime',
    'datetime',
    'date',
    'time',
  ],
  service: ['service', 'servicename', 'component', 'application', 'app'],
  type: ['type', 'incidenttype', 'kind', 'category'],
  severity: ['severity', 'priority', 'urgency', 'sev'],
  requestVolume: ['requestvolume', 'volume', 'requests'],
  status: ['status', 'state'],
};
const REQUIRED = ['timestamp', 'service', 'type', 'severity'] as const;

export type Column = keyof typeof COLUMN_NAMES;

export interface Header {
  width: number;
  /** Each column's position, or -1. `clock` is a time of day beside a column of dates. */
  columns: Record<Column | 'clock', number>;
}

function namesOf(cells: string[]): string[] {
  return cells.map(cell => plainName(cell.replace(/\(.*?\)/g, '')));
}

function columnsOf(names: string[]): Header['columns'] {
  const entries = Object.entries(COLUMN_NAMES).map(([column, known]) => [
    column,
    names.indexOf(known.find(name => names.includes(name)) ?? known[0]),
  ]);
  const columns = Object.fromEntries(entries);
  const clock =
    names[columns.timestamp] === 'date' ? names.indexOf('time') : -1;
  return { ...columns, clock };
}

/** The file from its header on, and where that puts each column. */
export function openIncidentCsv(bytes: Uint8Array): Csv & Header {
  let closest: string[] = [...REQUIRED];
  const csv = openCsv(bytes, cells => {
    const columns = columnsOf(namesOf(cells));
    const missing = REQUIRED.filter(column => columns[column] < 0);
    if (missing.length < closest.length) closest = missing;
    return missing.length === 0;
  });
  if (!csv) {
    const cause =
      closest.length > 2
        ? `This is not a CSV file of incidents in UTF-8: none of its first ${MAX_HEADER_LINE} lines is a header`
        : `The header has no column for ${closest.join(' or ')}`;
    throw new InputError(
      `${cause}. It needs timestamp, service, type and severity, and may have request_volume.`,
    );
  }
  const names = namesOf(csv.header.cells);
  const columns = columnsOf(names);
  const repeated = Object.values(columns)
    .map(position => names[position])
    .find(name => names.indexOf(name) !== names.lastIndexOf(name));
  if (repeated) {
    throw new InputError(
      `Line ${csv.header.line}: two columns are named "${repeated}". Rename or remove one.`,
    );
  }
  return { ...csv, width: names.length, columns };
}
