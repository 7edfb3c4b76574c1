import { readTracePart } from '@faultline/connectors';
import { once } from 'node:events';
import { setFlagsFromString } from 'node:v8';
import { parentPort, Worker, workerData } from 'node:worker_threads';

/** Calls `readTracePart` on a second thread. The command runs as one bundled file, which is also that thread's entry. */
export const readAside: typeof readTracePart = async tracePart => {
  // What is parsed dies at once, so a larger young generation would only take memory: 130 MB a thread.
  setFlagsFromString('--semi-space-growth-factor=1');
  const worker = new Worker(__filename, {
    workerData: { tracePart },
    resourceLimits: { maxOldGenerationSizeMb: 128 },
  });
  const [[read]] = await Promise.all([
    once(worker, 'message'),
    once(worker, 'exit'),
  ]);
  return read;
};

if (workerData?.tracePart) {
  readTracePart(workerData.tracePart).then(read => {
    const pages = read.spans.columns.flatMap(column => column.pages);
    parentPort!.postMessage(
      read,
      pages.map(({ buffer }) => buffer as ArrayBuffer),
    );
  });
}
