import { Check, LoadPlan, LoadRun } from '@faultline/plugin-chaos-common';
import { once } from 'node:events';
import { connect } from 'node:net';
import { checkLoadPlan } from '../generator/generateLoad';
import {
  LoadTarget,
  Receiver,
  receiverKey,
  toLoadTarget,
} from '../transports/LoadTarget';
import { startLoadThread } from './startLoadThread';

const CONNECT_TIMEOUT_MS = 5000;

async function tryConnecting(
  { options }: LoadTarget,
  signal: AbortSignal,
): Promise<void> {
  const host = options.hostname!;
  const port = Number(
    options.port ?? (options.protocol === 'https:' ? 443 : 80),
  );
  const socket = connect(port, host);
  try {
    await once(socket, 'connect', {
      signal: AbortSignal.any([
        signal,
        AbortSignal.timeout(CONNECT_TIMEOUT_MS),
      ]),
    });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new Error(
      `${host}:${port} takes no connection (${
        code === 'ABORT_ERR' ? 'timeout' : code
      }).`,
    );
  } finally {
    socket.destroy();
  }
}

/** A `LoadDriver` that sends from a thread of this process, so that its load dies with it. */
export class BackendLoadDriver {
  private readonly running = new Map<string, LoadRun>();

  /** `baseUrlOf` throws, naming the cause, for a receiver that has no address. */
  constructor(
    private readonly baseUrlOf: (
      receiver: Receiver,
      signal: AbortSignal,
    ) => string | Promise<string>,
  ) {}

  async check(plan: LoadPlan, signal: AbortSignal): Promise<Check[]> {
    const id = 'load-reachable';
    try {
      checkLoadPlan(plan);
      const urls = await this.resolve(plan, signal);
      const targets = new Map(
        plan.requests.map(request => [
          request.to.service,
          toLoadTarget(request, urls[receiverKey(request.to)]),
        ]),
      );
      await Promise.all(
        [...targets.values()].map(target => tryConnecting(target, signal)),
      );
      return [
        {
          id,
          passed: true,
          message: `The backend can send load to ${[...targets.keys()].join(
            ', ',
          )}.`,
        },
      ];
    } catch (error) {
      return [
        {
          id,
          passed: false,
          message: `The backend cannot send this load: ${
            (error as Error).message
          }`,
          remedy:
            "Check the workload's requests, and that each receiver is running at an address that the backend can reach.",
        },
      ];
    }
  }

  async start(plan: LoadPlan, signal: AbortSignal): Promise<LoadRun> {
    const baseUrls = await this.resolve(plan, signal);
    await this.remove(plan.drillId);
    signal.throwIfAborted();
    if (Date.parse(plan.deadline) <= Date.now())
      throw new Error("The load's deadline has already passed.");
    const run = await startLoadThread({ plan, baseUrls }, signal);
    run.ended.then(() => this.running.delete(plan.drillId));
    this.running.set(plan.drillId, run);
    return run;
  }

  /** Its load never exists outside the backend. */
  async listDrills(): Promise<string[]> {
    return [];
  }

  async remove(drillId: string): Promise<void> {
    await this.running.get(drillId)?.stop();
  }

  private async resolve(
    plan: LoadPlan,
    signal: AbortSignal,
  ): Promise<Record<string, string>> {
    const receivers = new Map(
      plan.requests.map(({ to }) => [receiverKey(to), to]),
    );
    return Object.fromEntries(
      await Promise.all(
        [...receivers].map(
          async ([key, to]) => [key, await this.baseUrlOf(to, signal)] as const,
        ),
      ),
    );
  }
}
