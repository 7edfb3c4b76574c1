import { Check, LoadPlan, LoadRun } from '@faultline/plugin-chaos-common';
import { LoadDoor, LoadDriver } from '@faultline/plugin-chaos-node';
import { BackendLoadDriver, Receiver } from '@faultline/workload';
import { checkRights, Cluster } from '../cluster';
import { FORWARD_RIGHTS } from '../cluster/forwardPort';

/** Each request is a connection through the API server, which is no load balancer. */
const MAX_RPS = 50;

function tooFast({ rps, profile = [] }: LoadPlan): Check | undefined {
  const peak = Math.ceil(Math.max(rps, ...profile));
  if (peak <= MAX_RPS) return undefined;
  return {
    id: 'load-reachable',
    passed: false,
    message: `Port-forwards carry up to ${MAX_RPS} requests a second, and this load has ${peak}.`,
    remedy: "Lower the rate, or set the environment's toolboxImage.",
  };
}

/** Sends from the backend through port-forwards, so that a first drill needs no image in the cluster. */
export class ForwardedLoadDriver implements LoadDriver {
  readonly #running = new Map<string, LoadRun>();

  constructor(
    private readonly cluster: Cluster,
    private readonly doorTo: (
      to: Receiver,
      signal: AbortSignal,
    ) => Promise<LoadDoor>,
  ) {}

  async check(plan: LoadPlan, signal: AbortSignal): Promise<Check[]> {
    const refusal = tooFast(plan);
    if (refusal) return [refusal];
    const namespaces = new Set(plan.requests.map(({ to }) => to.namespace));
    const rights = await Promise.all(
      [...namespaces].map(namespace =>
        checkRights(
          this.cluster,
          { id: 'load-permitted', namespace, rights: FORWARD_RIGHTS },
          signal,
        ),
      ),
    );
    const { driver, close } = this.#throughDoors();
    return [...rights, ...(await driver.check(plan, signal).finally(close))];
  }

  async start(plan: LoadPlan, signal: AbortSignal): Promise<LoadRun> {
    const refusal = tooFast(plan);
    if (refusal) throw new Error(`${refusal.message} ${refusal.remedy}`);
    await this.remove(plan.drillId);
    const { driver, close } = this.#throughDoors();
    try {
      const run = await driver.start(plan, signal);
      this.#running.set(plan.drillId, run);
      run.ended.then(() => {
        this.#running.delete(plan.drillId);
        close();
      });
      return run;
    } catch (error) {
      close();
      throw error;
    }
  }

  /** Its load never exists outside the backend. */
  async listDrills(): Promise<string[]> {
    return [];
  }

  async remove(drillId: string): Promise<void> {
    await this.#running.get(drillId)?.stop();
  }

  #throughDoors(): { driver: BackendLoadDriver; close(): void } {
    const doors: Promise<LoadDoor>[] = [];
    return {
      driver: new BackendLoadDriver(async (to, signal) => {
        const door = this.doorTo(to, signal);
        doors.push(door);
        return (await door).baseUrl;
      }),
      close() {
        for (const door of doors)
          door.then(
            open => open.close(),
            () => {},
          );
      },
    };
  }
}
