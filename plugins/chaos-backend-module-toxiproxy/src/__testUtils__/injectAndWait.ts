// A backend for tests to kill: it injects one fault, and never removes it.
import { ConfigReader } from '@backstage/config';
import { RunnerProvider } from '@faultline/plugin-chaos-node';
import { toxiproxyRunnerProvider } from '../toxiproxyRunnerProvider';

async function main(): Promise<void> {
  const [config, request, seconds] = JSON.parse(process.argv[2]);
  const { signal } = new AbortController();
  const runner = toxiproxyRunnerProvider.create({
    config: new ConfigReader(config),
  } as unknown as Parameters<RunnerProvider['create']>[0])!;
  const deadline = new Date(Date.now() + seconds * 1000).toISOString();
  const { state } = await runner.prepare({ ...request, deadline }, signal);
  await runner.inject(state, signal);
  setTimeout(() => {}, 120_000);
}

main();
