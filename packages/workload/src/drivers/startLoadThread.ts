import { LoadPlan, LoadRun, LoadTick } from '@faultline/plugin-chaos-common';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import {
  MessageChannel,
  MessagePort,
  receiveMessageOnPort,
  Worker,
} from 'node:worker_threads';

export interface LoadThreadData {
  plan: LoadPlan;
  /** By `receiverKey`. */
  baseUrls: Record<string, string>;
  ticks: MessagePort;
}

export type LoadThreadOrder = 'play' | 'end' | 'stop';

function startWorker(data: LoadThreadData): Worker {
  // Hidden from bundlers, whose programs never start this thread.
  const { resolve } = createRequire(__filename);
  const file = resolve('@faultline/workload/worker');
  return new Worker(file, {
    workerData: data,
    transferList: [data.ticks],
    // Whatever the backend preloads would be loaded again for each drill.
    execArgv: file.endsWith('.ts')
      ? ['--require', resolve('@backstage/cli/config/nodeTransform.cjs')]
      : [],
  });
}

/**
 * Sends one drill's load from a thread of its own, which keeps its pace and its deadline however
 * busy this one is. Resolves once requests are flowing, and throws if the plan cannot be sent.
 */
export async function startLoadThread(
  order: Omit<LoadThreadData, 'ticks'>,
  signal: AbortSignal,
): Promise<LoadRun & { ended: Promise<void> }> {
  const { port1: port, port2 } = new MessageChannel();
  const worker = startWorker({ ...order, ticks: port2 });
  const tell = (what: LoadThreadOrder): void => worker.postMessage(what);
  const ticks: LoadTick[] = [];
  // The port is read directly, so that after a stall of this thread the load never looks silent.
  function receiveTicks(): LoadTick[] {
    for (;;) {
      const next = receiveMessageOnPort(port);
      if (!next) return ticks;
      ticks.push(next.message);
    }
  }
  const ended = new Promise<void>(resolve => {
    worker.on('message', news => news !== 'started' && resolve());
    // A drill learns that its load has died from the lack of ticks.
    worker
      .on('error', error => process.emitWarning(error))
      .on('exit', () => resolve());
  }).then(() => {
    receiveTicks();
    port.close();
  });
  const [news] = await once(worker, 'message', { signal }).catch(error => {
    // Not `terminate`, which would leave a script's process behind.
    tell('stop');
    throw error;
  });
  if (news.failure) throw new Error(news.failure);
  worker.on(
    'message',
    ({ failure }) => failure && process.emitWarning(failure),
  );
  return {
    ended,
    takeTicks: () => receiveTicks().splice(0),
    playProfile: async () => tell('play'),
    endProfile: async () => tell('end'),
    stop() {
      tell('stop');
      return ended;
    },
  };
}
