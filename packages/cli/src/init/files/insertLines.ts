/** Puts lines before the first line that matches, indented like it or by `deeper` more. Undefined if none matches. */
export function insertLines(
  text: string,
  anchor: RegExp,
  lines: string[],
  deeper = '',
): string | undefined {
  const at = text.search(anchor);
  if (at < 0) return undefined;
  const start = text.lastIndexOf('\n', at) + 1;
  const indent = /^[ \t]*/.exec(text.slice(start))![0] + deeper;
  const added = lines.map(line => `${line && indent}${line}\n`).join('');
  return text.slice(0, start) + added + text.slice(start);
}
