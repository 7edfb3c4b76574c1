import { ReadableStream } from 'node:stream/web';
import { Analysis, RunTask } from '../platform/Analysis';
import { TASKS } from '../worker';

const call: RunTask = async (task, args, signal): Promise<any> => {
  if (!TASKS.includes(task))
    throw new Error(`worker.ts lists no task ${task.name}.`);
  signal?.throwIfAborted();
  structuredClone(args.filter(each => !(each instanceof ReadableStream)));
  const result = await task(...args);
  structuredClone(result);
  return result;
};

/** Calls each task on this thread, which suits virtual time. It refuses what the pool could not run or carry. */
export const directAnalysis: Analysis = { run: call, read: call, search: call };
