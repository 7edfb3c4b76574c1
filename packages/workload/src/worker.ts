// The program of a load thread. It starts for every drill, so it imports only the generator.
import { parentPort, workerData } from 'node:worker_threads';
import type {
  LoadThreadData,
  LoadThreadOrder,
} from './drivers/startLoadThread';
import { generateLoad } from './generator/generateLoad';
import { RateSchedule } from './generator/RateSchedule';
import { receiverKey } from './transports/LoadTarget';

const { plan, baseUrls, ticks }: LoadThreadData = workerData;
const parent = parentPort!;
const schedule = new RateSchedule(plan);
const stopper = new AbortController();

parent.on('message', (order: LoadThreadOrder) =>
  order === 'stop' ? stopper.abort() : schedule[order](),
);
generateLoad({
  plan,
  schedule,
  baseUrlOf: receiver => baseUrls[receiverKey(receiver)],
  onTick: tick => ticks.postMessage(tick),
  signal: stopper.signal,
}).then(() => {
  parent.postMessage('ended');
  parent.close();
});
parent.postMessage('started');
