// The program of a load thread. It starts for every drill, so it imports only the generator.
import { parentPort, workerData } from 'node:worker_threads';
import type {
  LoadThreadData,
  LoadThreadOrder,
} from './drivers/startLoadThread';
import { sendLoad } from './drivers/sendLoad';
import { RateSchedule } from './generator/RateSchedule';
import { receiverKey } from './transports/LoadTarget';

const { plan, baseUrls, ticks }: LoadThreadData = workerData;
const parent = parentPort!;
const schedule = new RateSchedule(plan);
const stopper = new AbortController();

parent.on('message', (order: LoadThreadOrder) =>
  order === 'stop' ? stopper.abort() : schedule[order](),
);
sendLoad({
  plan,
  schedule,
  baseUrlOf: receiver => baseUrls[receiverKey(receiver)],
  onTick: tick => ticks.postMessage(tick),
  onStart: () => parent.postMessage('started'),
  signal: stopper.signal,
})
  .then(
    () => parent.postMessage('ended'),
    (error: Error) => parent.postMessage({ failure: error.message }),
  )
  .finally(() => parent.close());
