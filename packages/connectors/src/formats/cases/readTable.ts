import { InputError } from '@backstage/errors';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import Papa from 'papaparse';

const MAX_BYTES = 500 * 2 ** 20;
const MAX_TITLE_LINES = 20;

export interface Table {
  header: string[];
  /** The index of a column, whatever its letter case and punctuation, or -1. */
  column(name: string): number;
  /** Calls `read` for each row that holds anything. `number` gives NaN for a missing value. */
  forEach(
    read: (cells: string[], number: (column: number) => number) => void,
  ): void;
}

const MISSING = /^(|nan|null|none|n\/?a|[+-]?inf(inity)?)$/i;

function plain(name: string): string {
  return name.toLowerCase().replace(/[^a-z\d]/g, '');
}

async function readText(path: string): Promise<string> {
  try {
    const bytes = await readFile(path);
    return new TextDecoder().decode(
      path.endsWith('.gz')
        ? await promisify(gunzip)(bytes, {
            maxOutputLength: MAX_BYTES,
            chunkSize: 2 ** 20,
          })
        : bytes,
    );
  } catch (error) {
    throw new InputError(
      `${path} cannot be read (${
        (error as Error).message
      }). Export it again, with at most 500 MiB of text.`,
    );
  }
}

/** The first line that names the required columns, with whichever separator that takes. */
function findHeader(
  text: string,
  required: string[],
):
  | { header: string[]; delimiter: string; line: number; end: number }
  | undefined {
  let line = 0;
  for (const { 0: content, index } of text.matchAll(/[^\r\n]*(\r*\n|\r|$)/g)) {
    if (++line > MAX_TITLE_LINES) break;
    for (const delimiter of [',', ';', '\t', '|']) {
      const [cells = []] = Papa.parse<string[]>(content.trimEnd(), {
        delimiter,
      }).data;
      const header = cells.map(cell => cell.trim());
      if (
        header.length > 1 &&
        required.every(name => header.map(plain).includes(plain(name)))
      )
        return { header, delimiter, line, end: index + content.length };
    }
  }
  return undefined;
}

/** A CSV file, gzipped if its name says so. */
export async function readTable(
  path: string,
  required: string[],
): Promise<Table> {
  const text = await readText(path);
  const found = findHeader(text, required);
  if (!found) {
    throw new InputError(
      `${path} has no header row with the columns ${required.join(
        ', ',
      )}. It must be CSV in UTF-8.`,
    );
  }
  const { header, delimiter, end } = found;
  return {
    header,
    column: name => header.map(plain).indexOf(plain(name)),
    forEach(read) {
      let row = found.line;
      let cells: string[] = [];
      const refuse = (problem: string): InputError =>
        new InputError(`${path}, row ${row}: ${problem}`);
      const number = (column: number): number => {
        const cell = cells[column].trim();
        const value = cell ? Number(cell) : NaN;
        if (Number.isFinite(value)) return value;
        if (MISSING.test(cell)) return NaN;
        throw refuse(
          `${header[column]} is "${cell.slice(
            0,
            40,
          )}". Write a plain number with a decimal point, and times since 1970.`,
        );
      };
      Papa.parse<string[]>(text.slice(end), {
        delimiter,
        chunkSize: 2 ** 20,
        chunk({ data, errors }: Papa.ParseResult<string[]>) {
          for (cells of data) {
            row++;
            if (!cells.some(cell => cell.trim())) continue;
            if (
              cells.length < header.length ||
              cells.slice(header.length).some(cell => cell.trim())
            ) {
              throw refuse(
                `it has ${cells.length} cells, and the header ${header.length}. The file may be cut off, or a quote missing.`,
              );
            }
            read(cells, number);
          }
          if (errors.some(error => error.code === 'MissingQuotes'))
            throw refuse('a quote is never closed. The file may be cut off.');
        },
      } as Papa.ParseConfig<string[]>);
    },
  };
}
