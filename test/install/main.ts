// main.ts [--in FOLDER] [--packed] [PART...]: installs Faultline by following docs/install.md.
// --in keeps its apps, log and screenshots there for the next run, and --packed uses the tarballs as they are.
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { repoPath } from '@faultline/test-support';
import { commandsUnder } from './follow';
import { Shell } from './Shell';
import { step } from './step';
import { tryByHand, tryLegacySystem, tryNewSystem } from './tryApps';
import { tryCommandLine } from './tryCommandLine';
import { tryFirstDrill } from './tryFirstDrill';

const PARTS = new Map([
  ['first', tryFirstDrill],
  ['new', tryNewSystem],
  ['legacy', tryLegacySystem],
  ['by-hand', tryByHand],
  ['cli', tryCommandLine],
]);

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    options: { in: { type: 'string' }, packed: { type: 'boolean' } },
    allowPositionals: true,
  });
  const names = positionals.length > 0 ? positionals : [...PARTS.keys()];
  if (names.some(name => !PARTS.has(name)))
    throw new Error(`The parts are: ${[...PARTS.keys()].join(', ')}.`);
  const unset = ['HOST', 'PORT', 'USER', 'PASSWORD']
    .map(name => `POSTGRES_${name}`)
    .filter(name => !process.env[name]);
  if (names.includes('new') && unset.length > 0)
    throw new Error(
      `The part "new" needs PostgreSQL. Set ${unset.join(', ')}.`,
    );

  const work = values.in
    ? resolve(values.in)
    : mkdtempSync(join(tmpdir(), 'faultline-install-'));
  mkdirSync(work, { recursive: true });
  console.log(`Working in ${work}, which stays if a step fails.`);
  const shell = new Shell(
    join(work, `${names.join('-')}.log`),
    join(work, 'global'),
  );
  for (const line of commandsUnder('Get the command').trim().split('\n'))
    if (!values.packed || line !== 'npm run package')
      await step(line, () => shell.run(line, repoPath()));
  for (const name of names) await PARTS.get(name)!(shell, work);
  if (!values.in) rmSync(work, { recursive: true, force: true });
  console.log('Every step worked.');
}

// So that the exit handlers end what is still running.
for (const signal of ['SIGINT', 'SIGTERM'])
  process.on(signal, () => process.exit(1));

main().catch(error => {
  console.error(`\n${error.message}`);
  process.exitCode = 1;
});
