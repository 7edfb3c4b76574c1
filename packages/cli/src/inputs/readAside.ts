import { readTracePart } from '@faultline/connectors';
import { once } from 'node:events';
import { parentPort, Worker, workerData } from 'node:worker_threads';

/** Calls `readTracePart` on a second thread. The command runs as one bundled file, which is also that thread's entry. */
export const readAside: typeof readTracePart = async tracePart => {
  const worker = new Worker(__filename, {
    workerData: { tracePart },
    resourceLimits: { maxYoungGenerationSizeMb: 24 },
  });
  return (await once(worker, 'message'))[0];
};

if (workerData?.tracePart)
  readTracePart(workerData.tracePart).then(read =>
    parentPort!.postMessage(read),
  );
