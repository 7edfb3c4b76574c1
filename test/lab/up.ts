import { writeFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { createServiceAccount } from './access';
import { completeLab } from './completeLab';
import { importToolbox } from './images';
import {
  LAB_FILES,
  LabStatus,
  readBasePort,
  relayArguments,
  urlsFrom,
} from './labSettings';
import { runCommand, runScript } from './programs';
import { readLabStatus } from './readLabStatus';

const writeStatus = (status: LabStatus): Promise<void> =>
  writeFile(LAB_FILES.status, JSON.stringify(status));

async function startCluster(): Promise<LabStatus> {
  if (process.platform !== 'linux' || process.getuid!() !== 0)
    throw new Error(
      'The lab needs root on Linux. Elsewhere, deploy the shop to kind: see docs/lab.md.',
    );
  const status = { basePort: readBasePort(), bare: true };
  await runScript('install.sh');
  // Whatever an interrupted start or a reboot has left.
  await runScript('down.sh');
  console.log('Starting the cluster ...');
  await runScript('up.sh', ...relayArguments(status.basePort));
  await Promise.all([importToolbox(), createServiceAccount()]);
  await writeStatus(status);
  return status;
}

runCommand(async () => {
  const { values } = parseArgs({ options: { bare: { type: 'boolean' } } });
  const running = readLabStatus();
  if (running) await importToolbox();
  const { basePort } = running ?? (await startCluster());
  if (!values.bare) {
    const urls = urlsFrom(basePort);
    await completeLab(urls);
    await writeStatus({ basePort, bare: false });
    console.log(`
  Shop          ${urls.shop} (hardened: ${urls.hardenedShop})
  Prometheus    ${urls.prometheus}
  Alertmanager  ${urls.alertmanager}
  Jaeger        ${urls.jaeger}

"npm start" now offers the environments lab and lab-hardened.`);
  }
  console.log(`The lab is up: ${LAB_FILES.kubectl} get pods -A`);
});
