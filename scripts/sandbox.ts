import { parseArgs } from 'node:util';
import { stringify } from 'yaml';
import { followVariant } from './sandbox/followVariant';

import { startSandbox } from './sandbox/startSandbox';

const say = (text: string) => process.stderr.write(`${text}\n`);

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      variant: { type: 'string', default: 'weak' },
      port: { type: 'string', default: '7010' },
      services: { type: 'string' },
      'collector-url': { type: 'string' },
    },
  });
  const { variant } = values;
  const port = Number(values.port);
  if (!Number.isInteger(port) || port < 0 || port > 65_533)
    throw new Error('--port must be from 1 to 65533, or 0 for free ports.');
  const sandbox = await startSandbox({
    variant,
    port,
    token: process.env.SANDBOX_TOKEN || undefined,
    services: values.services?.split(','),
    collectorUrl: values['collector-url'],
  });
  const interrupted = new Promise<boolean>(resolve => {
    for (const signal of ['SIGINT', 'SIGTERM'])
      process.on(signal, () => resolve(true));
    sandbox.exited.then(() => resolve(false));
  });

  followVariant(sandbox, variant);
  for (const [name, url] of Object.entries(sandbox.urls))
    say(`${name.padEnd(16)} ${url}`);
  say(`Logs are in ${sandbox.logFolder}. Ctrl-C stops the sandbox.\n`);
  process.stdout.write(
    stringify(
      { chaos: { environments: { sandbox: sandbox.environmentConfig } } },
      { aliasDuplicateObjects: false },
    ),
  );
  if (!(await interrupted))
    throw new Error("The sandbox's supervisor has exited.");
  await sandbox.stop();
}

main().catch(error => {
  say(error.message);
  process.exitCode = 2;
});
