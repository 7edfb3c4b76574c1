import { globSync, readFileSync, statSync } from 'node:fs';
import { repoPath } from '@faultline/test-support';
import { transformSync } from 'esbuild';

/** The example's names that are also words of the trade. */
const COMMON_WORDS = [
  'assistant',
  'checkout',
  'email',
  'frontend',
  'guest',
  'model-provider',
  'platform',
  'recommendation',
];
/** Lists of what anybody may call a namespace. */
const WORD_LISTS = ['packages/core/src/topology/identity/namespaces.ts'];
const NOT_SHIPPED =
  /\.test\.|__testUtils__|__fixtures__|^packages\/(app|backend|test-support)\/|\/dev\/|\.md$|\.onnx$/;

const read = (file: string) => readFileSync(repoPath(file), 'utf8');
const names = [
  ...read('examples/catalog/all.yaml').matchAll(/^ {2}name: (\S+)/gm),
]
  .map(([, name]) => name)
  .filter(name => !COMMON_WORDS.includes(name));
/** A checkout of a repository is no service, so this one counts only as a value, a route or a reference. */
const CHECKOUT = `(?<=["'\`]|(?<!\\.)/|such as )checkout`;
const NAME = new RegExp(
  `\\b(${[...names, 'lab', CHECKOUT].join('|')})s?\\b`,
  'g',
);

/** Comments may give examples, except those of a configuration's schema, which users read. */
function namesIn(file: string, text: string): string[] {
  if (!text.match(NAME)) return [];
  const shown = /(?<!\.d)\.(m?ts|tsx|js)$/.test(file)
    ? transformSync(text, {
        loader: file.endsWith('x') ? 'tsx' : 'ts',
        minifyWhitespace: true,
      }).code
    : text.replace(/^#.*/gm, '');
  return shown.match(NAME) ?? [];
}

it("finds the example's names in a default, and not in a comment", () => {
  expect(
    namesIn(
      'a.tsx',
      "// The cart\nexport const a = <input placeholder='/checkout' name={b ?? 'team-orders'} />;",
    ),
  ).toEqual(['checkout', 'team-orders']);
});

it("has none of the example's names in what is shipped", () => {
  const files = globSync('{packages,plugins}/**', {
    cwd: repoPath(),
    exclude: path => /(^|\/)(node_modules|dist)$/.test(path),
  }).filter(
    file =>
      !NOT_SHIPPED.test(file) &&
      !WORD_LISTS.includes(file) &&
      statSync(repoPath(file)).isFile(),
  );
  expect(files.length).toBeGreaterThan(500);
  expect(
    files.flatMap(file =>
      namesIn(file, read(file)).map(name => `${file}: ${name}`),
    ),
  ).toEqual([]);
});
