import {
  Check,
  LoadPlan,
  LoadRun,
  LoadTick,
} from '@faultline/plugin-chaos-common';
import { once } from 'node:events';
import { connect } from 'node:net';
import { checkLoadPlan, generateLoad } from '../generator/generateLoad';
import { LoadTarget, Receiver, toLoadTarget } from '../transports/LoadTarget';
import { RateSchedule } from '../generator/RateSchedule';

const CONNECT_TIMEOUT_MS = 5000;
/** Five minutes' worth, should nobody take them. */
const MAX_WAITING_TICKS = 600;

const keyOf = ({ namespace, name }: Receiver) => `${namespace}/${name}`;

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

/** A `LoadDriver` that sends from this process, so that its load dies with it. */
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
          toLoadTarget(request, urls.get(keyOf(request.to))!),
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
    const urls = await this.resolve(plan, signal);
    await this.remove(plan.drillId);
    signal.throwIfAborted();
    if (Date.parse(plan.deadline) <= Date.now())
      throw new Error("The load's deadline has already passed.");
    const stopper = new AbortController();
    const ticks: LoadTick[] = [];
    const schedule = new RateSchedule(plan);
    const ended = generateLoad({
      plan,
      schedule,
      baseUrlOf: receiver => urls.get(keyOf(receiver))!,
      onTick: tick => ticks.push(tick) > MAX_WAITING_TICKS && ticks.shift(),
      signal: stopper.signal,
    }).then(() => {
      this.running.delete(plan.drillId);
    });
    const run: LoadRun = {
      takeTicks: () => ticks.splice(0),
      playProfile: async () => schedule.play(),
      endProfile: async () => schedule.end(),
      stop: () => {
        stopper.abort();
        return ended;
      },
    };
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
  ): Promise<Map<string, string>> {
    const receivers = new Map(plan.requests.map(({ to }) => [keyOf(to), to]));
    return new Map(
      await Promise.all(
        [...receivers].map(
          async ([key, to]) => [key, await this.baseUrlOf(to, signal)] as const,
        ),
      ),
    );
  }
}
