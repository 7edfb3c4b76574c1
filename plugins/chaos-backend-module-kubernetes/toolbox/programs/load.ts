// load.cjs FILE: sends a drill's load from inside the cluster, and prints each tick as a line of JSON.
import { readFileSync } from 'node:fs';
import { RateSchedule, receiverKey, sendLoad } from '@faultline/workload';
import { LoadOrder, PROFILE_SIGNALS } from '../../src/load/LoadOrder';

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
  const {
    plan,
    baseUrls,
    requests = plan.requests,
  } = readOrder(process.argv[2]);
  const stopper = new AbortController();
  process.on('SIGTERM', () => stopper.abort());
  const schedule = new RateSchedule(plan);
  process.on(PROFILE_SIGNALS.play, () => schedule.play());
  process.on(PROFILE_SIGNALS.end, () => schedule.end());
  await sendLoad({
    plan: { ...plan, requests },
    schedule,
    baseUrlOf: receiver => baseUrls[receiverKey(receiver)],
    onTick: tick => console.log(JSON.stringify(tick)),
    signal: stopper.signal,
  });
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
