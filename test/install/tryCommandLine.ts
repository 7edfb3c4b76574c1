import assert from 'node:assert/strict';
import {
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { follow } from './follow';
import { Shell } from './Shell';
import { step } from './step';

async function useCommand(
  shell: Shell,
  folder: string,
  command: string,
): Promise<string> {
  const ask = async (words: string): Promise<any> => {
    await shell.run(`${command} ${words} --output json >reply.json`, folder);
    return JSON.parse(readFileSync(join(folder, 'reply.json'), 'utf8'));
  };
  const ranking = await ask(
    'rank --catalog "$FAULTLINE/examples/catalog" --traces "$FAULTLINE/examples/traces"',
  );
  assert(ranking.some(({ service }: any) => service === 'checkout'));
  const { sampler } = await ask('workload --profile spike --seed 1');
  assert.equal(sampler, 'timevae');
  const plugins = readdirSync(
    join(dirname(realpathSync(join(folder, command))), 'backstage'),
  );
  assert(plugins.includes('plugin-chaos-backend.tgz'));
  return `It ranks ${ranking.length} services, draws a workload with the model, and holds ${plugins.length} packages.`;
}

/** A git URL gives the last commit, without what is uncommitted. */
export async function tryCommandLine(
  shell: Shell,
  work: string,
): Promise<void> {
  for (const [heading, name, command] of [
    ['From the tarball', 'cli-tarball', 'bin/faultline'],
    ['From a git URL', 'cli-git', 'bin/faultline'],
    ["As a project's dependency", 'cli-project', 'node_modules/.bin/faultline'],
  ]) {
    const folder = join(work, name);
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder);
    writeFileSync(join(folder, 'package.json'), '{}\n');
    await step(`Follow "${heading}"`, async () => {
      await follow(heading, shell, folder, { npm_config_prefix: folder });
      return useCommand(shell, folder, command);
    });
  }
}
