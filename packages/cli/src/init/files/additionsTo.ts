import { diffWordsWithSpace, structuredPatch } from 'diff';

const ended = (text: string): string => text.replace(/([^\n])$/, '$1\n');

/** A diff of a file that only gains text. What it held is shown as "…", since any of that could be a secret. */
export function additionsTo(path: string, from: string, to: string): string {
  const { hunks } = structuredPatch(
    path,
    path,
    ended(from),
    ended(to),
    '',
    '',
    {
      context: 0,
    },
  );
  const shown = hunks.map(({ newStart, lines }) => {
    const [old, fresh] = ['-', '+'].map(sign =>
      lines
        .filter(line => line.startsWith(sign))
        .map(line => line.slice(1))
        .join('\n'),
    );
    const text = diffWordsWithSpace(old, fresh)
      .filter(({ removed }) => !removed)
      .map(({ added, value }) => (added ? value : value.replace(/\S.*/g, '…')))
      .join('');
    return `@@ line ${newStart} @@\n${text.replace(/^/gm, '+')}\n`;
  });
  return `\n--- ${path}\n+++ ${path}\n${shown.join('')}`;
}
