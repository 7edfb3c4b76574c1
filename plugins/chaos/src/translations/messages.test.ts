import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chaosTranslationRef } from './chaosTranslationRef';

const messages: Record<string, string> = (
  chaosTranslationRef as any
).getDefaultMessages();
const keys = Object.keys(messages);
const stemOf = (key: string) => key.replace(/_(one|other)$/, '');

it('has no message that nothing shows', () => {
  const root = join(__dirname, '..');
  const source = readdirSync(root, { recursive: true, encoding: 'utf8' })
    .filter(path => /(?<!\.test)\.tsx?$/.test(path))
    .map(path => readFileSync(join(root, path), 'utf8'))
    .join('\n');
  // An id may choose the last part of a key.
  const isUsed = (key: string) =>
    source.includes(`'${key}'`) ||
    source.includes(`\`${key.replace(/[^.]+$/, '')}\${`);
  expect(keys.map(stemOf).filter(key => !isUsed(key))).toEqual([]);
});

it('has both forms of each plural', () => {
  expect(
    keys
      .filter(key => key !== stemOf(key))
      .flatMap(key => [`${stemOf(key)}_one`, `${stemOf(key)}_other`])
      .filter(key => !(key in messages)),
  ).toEqual([]);
});
