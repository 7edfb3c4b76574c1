import { InputError } from '@backstage/errors';
import { CsvError, parse } from 'csv-parse/sync';
import { decodeText } from './text';

const DELIMITERS = [',', ';', '\t', '|'];
export const MAX_HEADER_LINE = 50;
const MAX_ROW_LENGTH = 2 ** 20;

export interface Row {
  /** The line on which it begins, counted from 1. */
  line: number;
  cells: string[];
}

export interface Csv {
  header: Row;
  /** Visits the rows below the header that hold anything. */
  forEach(visit: (row: Row) => void): void;
}

/** A column's name without its letter case, spaces and punctuation. */
export function plainName(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\d\0]/gu, '');
}

function eachRow(
  text: string,
  { delimiter, header }: { delimiter: string; header: Row },
  visit: (row: Row) => void,
): void {
  let line = header.line + 1;
  try {
    parse(text, {
      delimiter,
      record_delimiter: '\n',
      relax_column_count: true,
      relax_quotes: true,
      ltrim: delimiter !== '\t',
      max_record_size: MAX_ROW_LENGTH,
      on_record(record: string[], { lines }) {
        const cells = record.map(cell => cell.trim());
        if (cells.some(Boolean)) visit({ line, cells });
        line = header.line + lines + 1;
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new InputError(
      error.code === 'CSV_QUOTE_NOT_CLOSED'
        ? `Line ${line}: a quote is never closed. The file may be cut off: export it again, or close the quote.`
        : `Line ${line} cannot be read as CSV (${error.code}). Check its quotes.`,
    );
  }
}

/** Finds the first line that `isHeader` accepts, below any title, with whichever separator that takes. */
export function openCsv(
  bytes: Uint8Array,
  isHeader: (cells: string[]) => boolean,
): Csv | undefined {
  // The parser would count a CRLF between quotes as two lines.
  const text = decodeText(bytes).replace(/\r+\n?/g, '\n');
  const top = text.slice(0, MAX_ROW_LENGTH).split('\n', MAX_HEADER_LINE);
  let end = 0;
  for (const [index, line] of top.entries()) {
    end += line.length + 1;
    for (const delimiter of DELIMITERS) {
      const [record = []]: string[][] = parse(line, {
        delimiter,
        relax_quotes: true,
        skip_records_with_error: true,
      });
      const cells = record.map(cell => cell.trim());
      if (!isHeader(cells)) continue;
      const header = { line: index + 1, cells };
      // The parser never sees the titles, which may hold an unmatched quote.
      const rest = text.slice(end);
      return {
        header,
        forEach: visit => eachRow(rest, { delimiter, header }, visit),
      };
    }
  }
  return undefined;
}
