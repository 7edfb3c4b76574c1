import { InputError } from '@backstage/errors';
import { parse } from 'csv-parse/sync';
import { withPlainLineBreaks } from './textChunks';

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
const DELIMITERS = [',', ';', '\t', '|'];
const MAX_LINES_ABOVE = 50;
const MAX_HEADER_LENGTH = 8192;

export type Column = keyof typeof COLUMN_NAMES;

export interface Header {
  /** Counted from 1. */
  line: number;
  /** The number of characters before the first row. */
  end: number;
  delimiter: string;
  width: number;
  /** Each column's position, or -1. `clock` is a time of day beside a column of dates. */
  columns: Record<Column | 'clock', number>;
}

function namesIn(line: string, delimiter: string): string[] {
  const [cells = []]: string[][] = parse(line, {
    delimiter,
    relax_quotes: true,
    skip_records_with_error: true,
  });
  return cells.map(cell => cell.toLowerCase().replace(/\(.*?\)|[^a-z\d]/g, ''));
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

/** The first line that names the columns, below any title, and the separator that it uses. */
export function findHeader(bytes: Uint8Array): Header {
  if (bytes.subarray(0, 32).includes(0))
    throw new InputError(
      'This is not UTF-8 text. Save the file as "CSV UTF-8".',
    );
  const top = bytes.subarray(0, MAX_LINES_ABOVE * MAX_HEADER_LENGTH);
  const text = withPlainLineBreaks(new TextDecoder().decode(top));
  let end = 0;
  let closest: string[] = [...REQUIRED];
  for (const [index, line] of text.split('\n', MAX_LINES_ABOVE).entries()) {
    end += line.length + 1;
    for (const delimiter of line.length > MAX_HEADER_LENGTH ? [] : DELIMITERS) {
      const names = namesIn(line, delimiter);
      const columns = columnsOf(names);
      const missing = REQUIRED.filter(column => columns[column] < 0);
      if (missing.length < closest.length) closest = missing;
      if (missing.length > 0) continue;
      const repeated = Object.values(columns)
        .map(position => names[position])
        .find(name => names.indexOf(name) !== names.lastIndexOf(name));
      if (repeated) {
        throw new InputError(
          `Line ${
            index + 1
          }: two columns are named "${repeated}". Rename or remove one.`,
        );
      }
      return { line: index + 1, end, delimiter, width: names.length, columns };
    }
  }
  throw new InputError(
    `${
      closest.length > 2
        ? `This is not a CSV file of incidents: none of its first ${MAX_LINES_ABOVE} lines is a header`
        : `The header has no column for ${closest.join(' or ')}`
    }. It needs timestamp, service, type and severity, and may have request_volume.`,
  );
}
