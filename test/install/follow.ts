import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { repoPath } from '@faultline/test-support';
import { Shell } from './Shell';

interface Block {
  language: string;
  text: string;
}

function blocksUnder(heading: string): Block[] {
  const page = readFileSync(repoPath('docs/install.md'), 'utf8');
  const section = page
    .split(/^#{2,} /m)
    .find(each => each.startsWith(`${heading}\n`));
  if (!section) throw new Error(`docs/install.md has no "${heading}".`);
  return [...section.matchAll(/^```(\w+)\n(.*?)^```/gms)].map(
    ([, language, text]) => ({ language, text }),
  );
}

/** The commands of one section. */
export function commandsUnder(heading: string): string {
  return blocksUnder(heading)
    .filter(({ language }) => language === 'sh')
    .map(({ text }) => text)
    .join('');
}

/** Each hunk goes to the first place, after the last hunk, that has its context. */
function applyDiff(text: string, folder: string): void {
  const [, name, body] = text.match(/^--- (\S+)\n(.*)$/s)!;
  let [done, rest] = ['', readFileSync(join(folder, name), 'utf8')];
  for (const hunk of body.split(/^@@.*\n/m)) {
    const lines = hunk.trimEnd().split('\n');
    const without = (sign: string): string =>
      lines
        .filter(line => !line.startsWith(sign))
        .map(line => `${line.slice(1)}\n`)
        .join('');
    const [before, after] = [without('+'), without('-')];
    const at = rest.indexOf(before);
    if (at < 0) throw new Error(`${name} does not have:\n${before}`);
    done += rest.slice(0, at) + after;
    rest = rest.slice(at + before.length);
  }
  writeFileSync(join(folder, name), done + rest);
}

/** Does what one section of docs/install.md shows: runs its commands, makes its changes and writes its files. */
export async function follow(
  heading: string,
  shell: Shell,
  folder: string,
  env?: object,
): Promise<void> {
  for (const { language, text } of blocksUnder(heading)) {
    if (language === 'sh') await shell.run(text, folder, env);
    else if (language === 'diff') applyDiff(text, folder);
    else writeFileSync(join(folder, text.match(/^# (\S+)/)![1]), text);
  }
}
