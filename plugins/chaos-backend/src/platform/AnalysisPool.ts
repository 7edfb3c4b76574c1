import {
  coreServices,
  createServiceFactory,
  createServiceRef,
  LoggerService,
} from '@backstage/backend-plugin-api';
import { deserializeError } from '@backstage/errors';
import { ReadableStream } from 'node:stream/web';
import pLimit from 'p-limit';
import { Piscina } from 'piscina';
import { Analysis, RunTask } from './Analysis';
import { messageOf } from './messageOf';
import { pack, unpack } from './parcels';

const AT_ONCE = { run: 2, read: 4, search: 2 };
/** Longer than the usual time between refreshes, which would otherwise each start threads. */
const IDLE_MS = 10 * 60_000;
const HEAP_MEBIBYTES = 2048;

/** Threads start when they are needed, and end when they have been idle for a while. */
export class AnalysisPool implements Analysis {
  readonly run = this.lane(AT_ONCE.run);
  readonly read = this.lane(AT_ONCE.read);
  readonly search = this.lane(AT_ONCE.search);
  private readonly filename = require.resolve(
    '@faultline/plugin-chaos-backend/worker',
  );
  private readonly closed = new AbortController();
  private readonly threads: Piscina;

  constructor(logger: LoggerService, heapMebibytes = HEAP_MEBIBYTES) {
    this.threads = new Piscina({
      minThreads: 0,
      maxThreads: AT_ONCE.run + AT_ONCE.read + AT_ONCE.search,
      idleTimeout: IDLE_MS,
      // An idle thread's event loop must turn, to close its connections.
      atomics: 'disabled',
      resourceLimits: { maxOldGenerationSizeMb: heapMebibytes },
      execArgv: this.filename.endsWith('.ts')
        ? [
            '--require',
            require.resolve('@backstage/cli/config/nodeTransform.cjs'),
          ]
        : undefined,
    }).on('error', error =>
      logger.error(`An analysis thread failed: ${messageOf(error)}`),
    );
  }

  async close(): Promise<void> {
    this.closed.abort(new Error('The backend is shutting down.'));
    await this.threads.destroy();
  }

  /** Tasks wait here, since piscina starts no thread for its queue when one is ended. */
  private lane(atOnce: number): RunTask {
    const inTurn = pLimit(atOnce);
    return ({ name }, args, signal) =>
      inTurn(() => this.send(name, args, signal));
  }

  private async send(
    name: string,
    args: unknown[],
    signal?: AbortSignal,
  ): Promise<any> {
    const task = { name, args: await pack(args) };
    this.closed.signal.throwIfAborted();
    const transferList = args.filter(each => each instanceof ReadableStream);
    const { result, error } = await this.threads
      .run(task, {
        filename: this.filename,
        transferList: transferList as [],
        signal,
      })
      .catch(failure => {
        signal?.throwIfAborted();
        this.closed.signal.throwIfAborted();
        if (failure.code !== 'ERR_WORKER_OUT_OF_MEMORY') throw failure;
        throw new Error(
          `${name} ran out of memory. Give it less data, or raise Node's --max-old-space-size.`,
        );
      });
    if (error) throw deserializeError(error);
    return unpack(result);
  }
}

export const analysisServiceRef = createServiceRef<Analysis>({
  id: 'chaos.analysis',
  defaultFactory: async service =>
    createServiceFactory({
      service,
      deps: { lifecycle: coreServices.lifecycle, logger: coreServices.logger },
      factory({ lifecycle, logger }) {
        const pool = new AnalysisPool(logger);
        lifecycle.addShutdownHook(() => pool.close());
        return pool;
      },
    }),
});
