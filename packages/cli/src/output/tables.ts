import { plain } from '@faultline/core';
import { csvCell } from '@faultline/connectors';

export type Cell = string | number | boolean | undefined;

/** Columns padded to their widest cell. */
export function formatTable(rows: Cell[][]): string {
  const texts = rows.map(row => row.map(cell => plain(String(cell ?? ''))));
  const widths = texts[0].map((_, column) =>
    texts.reduce((width, row) => Math.max(width, row[column].length), 0),
  );
  return texts
    .map(row =>
      row
        .map((text, column) => text.padEnd(widths[column]))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

export function formatCsv<Row>(
  columns: (keyof Row & string)[],
  rows: Row[],
): string {
  return [columns, ...rows.map(row => columns.map(key => row[key] as Cell))]
    .map(cells =>
      cells
        .map(cell => (typeof cell === 'string' ? csvCell(cell) : cell))
        .join(','),
    )
    .join('\n');
}
