import { writeFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { createServiceAccount } from './access';
import { importToolbox } from './images';
import {
  LAB_FILES,
  LabStatus,
  readBasePort,
  relayArguments,
} from './labSettings';
import { runCommand, runScript } from './programs';

runCommand(async () => {
  const { values } = parseArgs({ options: { bare: { type: 'boolean' } } });
  const status: LabStatus = {
    basePort: readBasePort(),
    bare: values.bare ?? false,
  };
  await runScript('install.sh');
  await runScript('up.sh', ...relayArguments(status.basePort));
  await Promise.all([importToolbox(), createServiceAccount()]);
  await writeFile(LAB_FILES.status, JSON.stringify(status));
  console.log(`The lab is up: ${LAB_FILES.kubectl} get nodes`);
});
