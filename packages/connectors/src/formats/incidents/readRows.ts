import { InputError } from '@backstage/errors';
import { CsvError, parse } from 'csv-parse';
import { pipeline } from 'node:stream/promises';
import { Header } from './findHeader';
import { textChunks } from './textChunks';

const MAX_ROWS = 500_000;
const MAX_ROW_LENGTH = 2 ** 20;

export interface Row {
  /** The line on which it begins. */
  line: number;
  cells: string[];
}

/** The rows below the header that hold anything, with their cells trimmed. */
export async function readRows(
  bytes: Uint8Array,
  header: Header,
  signal?: AbortSignal,
): Promise<Row[]> {
  const rows: Row[] = [];
  let line = header.line + 1;
  const parser = parse({
    delimiter: header.delimiter,
    record_delimiter: '\n',
    relax_column_count: true,
    relax_quotes: true,
    ltrim: header.delimiter !== '\t',
    max_record_size: MAX_ROW_LENGTH,
    on_record(record: string[], { lines }) {
      const cells = record.map(cell => cell.trim());
      if (cells.some(Boolean) && rows.push({ line, cells }) > MAX_ROWS)
        throw new InputError(
          `The file has more than ${MAX_ROWS} rows. Leave out the oldest incidents.`,
        );
      line = header.line + lines + 1;
      return null;
    },
  });
  try {
    // The parser never sees the titles, which may hold an unmatched quote.
    await pipeline(textChunks(bytes, header.end, signal), parser.resume());
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new InputError(
      error.code === 'CSV_QUOTE_NOT_CLOSED'
        ? `Line ${line}: a quote is never closed. The file may be cut off: export it again, or close the quote.`
        : `Line ${line} cannot be read as CSV (${error.code}). Check its quotes.`,
    );
  }
  return rows;
}
