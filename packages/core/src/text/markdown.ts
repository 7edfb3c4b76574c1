import { plain } from './plain';

/** Keeps names and reasons from becoming markup, links or table cells. */
export function text(value: string): string {
  return plain(value.replace(/\s*[\r\n]\s*/g, ' ')).replace(
    /[\\`*_[\]<>|#&~]/g,
    '\\$&',
  );
}

export function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? [`## ${title}`, lines.join('\n')] : [];
}

export function list(items: (string | false | null | undefined)[]): string[] {
  return items.flatMap(item => (item ? [`- ${text(item)}`] : []));
}

export function table(header: string[], rows: string[][]): string[] {
  if (rows.length === 0) return [];
  return [header, header.map(() => '---'), ...rows].map(
    cells => `| ${cells.map(text).join(' | ')} |`,
  );
}
