import { InputError } from '@backstage/errors';
import { readFile } from 'node:fs/promises';
import { gunzipSync } from 'node:zlib';
import { openCsv, plainName, Row } from '../../files/csv';
import { isGzip } from '../../files/text';

const MAX_BYTES = 500 * 2 ** 20;

export interface Table {
  header: string[];
  /** The index of a column, whatever its letter case and punctuation, or -1. */
  column(name: string): number;
  /** Calls `read` for each row that holds anything. `number` gives NaN for a missing value. */
  forEach(
    read: (
      cells: string[],
      number: (column: number) => number,
      line: number,
    ) => void,
  ): void;
}

const MISSING = /^(|nan|null|none|n\/?a|[+-]?inf(inity)?)$/i;

async function readBytes(path: string): Promise<Uint8Array> {
  try {
    const bytes = await readFile(path);
    if (!isGzip(bytes)) return bytes;
    return gunzipSync(bytes, {
      maxOutputLength: MAX_BYTES,
      chunkSize: 2 ** 20,
    });
  } catch (error) {
    const { message } = error as Error;
    throw new InputError(
      `${path} cannot be read (${message}). Export it again, with at most 500 MiB of text.`,
    );
  }
}

function numberAt({ line, cells }: Row, header: string[], at: number): number {
  const value = cells[at] ? Number(cells[at]) : NaN;
  if (Number.isFinite(value)) return value;
  if (MISSING.test(cells[at])) return NaN;
  const cell = cells[at].slice(0, 40);
  throw new InputError(
    `Line ${line}: ${header[at]} is "${cell}". Write a plain number with a decimal point.`,
  );
}

function checkWidth({ line, cells }: Row, width: number): void {
  if (cells.length >= width && !cells.slice(width).some(Boolean)) return;
  throw new InputError(
    `Line ${line}: it has ${cells.length} cells, and the header ${width}. The file may be cut off, or a quote missing.`,
  );
}

/** A CSV file, gzipped or not. */
export async function readTable(
  path: string,
  /** A column with several names has them in a list. */
  required: (string | string[])[],
): Promise<Table> {
  const csv = openCsv(await readBytes(path), cells => {
    const names = cells.map(plainName);
    const has = (name: string): boolean => names.includes(plainName(name));
    return names.length > 1 && required.every(each => [each].flat().some(has));
  });
  if (!csv) {
    const columns = required.map(each => [each].flat()[0]).join(', ');
    throw new InputError(
      `${path} has no header row with the columns ${columns}. It must be CSV in UTF-8.`,
    );
  }
  const header = csv.header.cells;
  return {
    header,
    column: name => header.map(plainName).indexOf(plainName(name)),
    forEach(read) {
      try {
        csv.forEach(row => {
          checkWidth(row, header.length);
          read(row.cells, column => numberAt(row, header, column), row.line);
        });
      } catch (error) {
        throw new InputError(`${path}: ${(error as Error).message}`);
      }
    },
  };
}
