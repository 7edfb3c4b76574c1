import { loadavg } from 'node:os';
import { crashes } from './safety/crashes';
import { simultaneousStarts } from './safety/simultaneousStarts';
import { stepCrashes } from './safety/stepCrashes';
import { stopsInSandbox, stopsOnLab } from './safety/stops';

// The parts use different shops, so they can run side by side.
const PARTS: Record<string, () => Promise<string[]>> = {
  crashes,
  'step-crashes': stepCrashes,
  'lab-stops': stopsOnLab,
  'sandbox-stops': stopsInSandbox,
  queue: simultaneousStarts,
};

async function main(): Promise<void> {
  const names =
    process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
  const unknown = names.find(name => !PARTS[name]);
  if (unknown)
    throw new Error(
      `${unknown} is not one of: ${Object.keys(PARTS).join(', ')}.`,
    );
  await Promise.all(
    names.map(async name => {
      const lines = await PARTS[name]().catch(error => {
        process.exitCode = 1;
        return [`Failed: ${error.stack}`];
      });
      console.log(
        [
          `## ${name} (load average ${loadavg()[1].toFixed(1)})`,
          ...lines,
          '',
        ].join('\n'),
      );
    }),
  );
}

void main();
