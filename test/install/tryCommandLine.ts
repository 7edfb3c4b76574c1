import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { follow } from './follow';
import { Shell } from './Shell';
import { step } from './step';

async function useCommand(shell: Shell, prefix: string): Promise<string> {
  const ask = async (words: string): Promise<any> => {
    await shell.run(`bin/faultline ${words} --output json >reply.json`, prefix);
    return JSON.parse(readFileSync(join(prefix, 'reply.json'), 'utf8'));
  };
  const ranking = await ask(
    'rank --catalog "$FAULTLINE/examples/catalog" --traces "$FAULTLINE/examples/traces"',
  );
  assert(ranking.some(({ service }: any) => service === 'checkout'));
  const { sampler } = await ask('workload --profile spike --seed 1');
  assert.equal(sampler, 'timevae');
  return `It ranks ${ranking.length} services, and draws a workload with the model.`;
}

export async function tryCommandLine(
  shell: Shell,
  work: string,
): Promise<void> {
  for (const [heading, folder] of [
    ['From the tarball', 'cli-tarball'],
    ['From a git URL', 'cli-git'],
  ]) {
    const prefix = join(work, folder);
    rmSync(prefix, { recursive: true, force: true });
    mkdirSync(prefix);
    await step(`Follow "${heading}"`, async () => {
      await follow(heading, shell, prefix, { npm_config_prefix: prefix });
      return useCommand(shell, prefix);
    });
  }
}
