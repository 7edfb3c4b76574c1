// load.cjs FILE: sends a drill's load from inside the cluster, and prints each tick as a line of JSON.
import { readFileSync } from 'node:fs';
import { generateLoad } from '@faultline/workload';
import { LoadOrder, receiverKey } from '../../src/load/LoadOrder';

function readOrder(file: string): LoadOrder {
  const text = readFileSync(file, 'utf8');
  try {
    return JSON.parse(text);
  } catch {
    // The parser's message quotes the file, which holds secret headers.
    throw new Error(`${file} is not JSON.`);
  }
}

async function main(): Promise<void> {
  const { plan, baseUrls } = readOrder(process.argv[2]);
  const stopper = new AbortController();
  process.on('SIGTERM', () => stopper.abort());
  await generateLoad({
    plan,
    baseUrlOf: receiver => baseUrls[receiverKey(receiver)],
    onTick: tick => console.log(JSON.stringify(tick)),
    signal: stopper.signal,
  });
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
