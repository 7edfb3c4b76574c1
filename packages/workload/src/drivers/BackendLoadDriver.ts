import {
  Check,
  LoadFeature,
  LoadPlan,
  LoadRun,
} from '@faultline/plugin-chaos-common';
import { once } from 'node:events';
import { connect } from 'node:net';
import { checkLoadPlan } from '../generator/generateLoad';
import { checkK6 } from '../k6/K6Process';
import {
  LoadTarget,
  Receiver,
  receiverKey,
  receiversOf,
  toLoadTarget,
} from '../transports/LoadTarget';
import { startLoadThread } from './startLoadThread';

const CONNECT_TIMEOUT_MS = 5000;

async function tryConnecting(
  { options }: LoadTarget,
  signal: AbortSignal,
): Promise<void> {
  const { hostname: host, port } = options;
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
  readonly supports: LoadFeature[] = ['journeys', 'grpc', 'k6'];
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
          receiverKey(request.to),
          toLoadTarget(request, urls[receiverKey(request.to)]),
        ]),
      );
      await Promise.all(
        [...targets.values()].map(target => tryConnecting(target, signal)),
      );
      if (plan.requests[0].script) await checkK6(signal);
      const services = new Set(plan.requests.map(({ to }) => to.service));
      return [
        {
          id,
          passed: true,
          message: `The backend can send load to ${[...services].join(', ')}.`,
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

  async start(
    plan: LoadPlan,
    signal: AbortSignal,
  ): ReturnType<typeof startLoadThread> {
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

  async openDoor(
    to: Receiver,
    signal: AbortSignal,
  ): Promise<{ baseUrl: string; close(): void }> {
    return { baseUrl: await this.baseUrlOf(to, signal), close() {} };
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
    return Object.fromEntries(
      await Promise.all(
        receiversOf(plan.requests).map(
          async to =>
            [receiverKey(to), await this.baseUrlOf(to, signal)] as const,
        ),
      ),
    );
  }
}
