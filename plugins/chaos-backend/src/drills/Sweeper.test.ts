import { randomUUID } from 'node:crypto';
import { mockServices } from '@backstage/backend-test-utils';
import { systemClock } from '@faultline/connectors';
import { describeDatabases } from '../__testUtils__/describeDatabases';
import { ended, queuedDrill, withInjection } from '../__testUtils__/drillWith';
import { ConfiguredEnvironment } from '../environments/ConfiguredEnvironment';
import { newPreviewId } from '../preflight/previewId';
import { DrillStore } from './store/DrillStore';
import { LeaseStore } from './store/LeaseStore';
import { SafetyStore } from './store/SafetyStore';
import { Sweeper } from './Sweeper';

const MINUTE_MS = 60_000;

describeDatabases('the sweeper', open => {
  /** By drill, the deadline that the runner can tell. */
  const faults = new Map<string, string | undefined>();
  const loads = new Set<string>();
  let now: number;
  let isHeld: boolean;
  const isoIn = (ms: number): string => new Date(now + ms).toISOString();
  const left = (): string[][] => [[...faults.keys()], [...loads]];
  const configured = {
    environment: {
      name: 'test',
      load: {
        listDrills: async () => [...loads],
        remove: async (id: string) => loads.delete(id),
      },
    },
    runners: [
      {
        name: 'shared',
        listLeftovers: async () =>
          [...faults].map(([drillId, deadline]) => ({
            drillId,
            deadline,
            state: { drillId },
          })),
        remove: async ({ drillId }: { drillId: string }) =>
          isHeld || faults.delete(drillId),
      },
    ],
  } as unknown as ConfiguredEnvironment;

  async function install() {
    const knex = await open();
    const store = new DrillStore(knex);
    const record = jest.fn();
    const sweeper = new Sweeper({
      clock: { ...systemClock, now: () => now },
      logger: mockServices.logger.mock(),
      environments: new Map([['test', configured]]),
      leases: new LeaseStore(knex, randomUUID()),
      safety: new SafetyStore(knex),
      store,
      audit: { record },
    });
    async function drill(stage: 'inject' | 'done'): Promise<string> {
      const queued = queuedDrill();
      const { id } = await store.add(
        stage === 'done' ? ended(queued) : queued,
        { maxActive: 9 },
      );
      faults.set(id, isoIn(5 * MINUTE_MS));
      loads.add(id);
      return id;
    }
    /** The id of the fault of a further step. */
    async function step(stage: 'inject' | 'done'): Promise<string> {
      const started = withInjection(queuedDrill(), 'active');
      const id = (started.injections[0].id = randomUUID());
      await store.add(stage === 'done' ? ended(started) : started, {
        maxActive: 9,
      });
      faults.set(id, isoIn(5 * MINUTE_MS));
      return id;
    }
    return { sweep: () => sweeper.sweep(), drill, step, record };
  }

  beforeEach(() => {
    faults.clear();
    loads.clear();
    now = Date.now();
    isHeld = false;
  });

  it("removes what its own ended drills left, and spares another installation's running drill", async () => {
    const [ours, theirs] = [await install(), await install()];
    const running = [await ours.drill('inject'), await theirs.drill('inject')];
    await ours.drill('done');
    await theirs.drill('done');
    await ours.sweep();
    await theirs.sweep();
    expect(left()).toEqual([running, running]);
  });

  it("knows a further step's fault by its own id", async () => {
    const ours = await install();
    const running = await ours.step('inject');
    await ours.step('done');
    await ours.sweep();
    expect(left()).toEqual([[running], []]);
  });

  it('removes the fault of an unknown drill once its deadline has passed', async () => {
    const { sweep } = await install();
    faults.set(randomUUID(), isoIn(MINUTE_MS));
    now += MINUTE_MS;
    await sweep();
    expect(faults.size).toBe(1);
    now += MINUTE_MS;
    await sweep();
    expect(faults.size).toBe(0);
  });

  it('removes what has no deadline once it has outlasted any drill, but never a manifest applied by hand', async () => {
    const { sweep } = await install();
    const [unknown, byHand] = [randomUUID(), newPreviewId()];
    faults.set(unknown, undefined).set(byHand, isoIn(0));
    loads.add(unknown);
    await sweep();
    now += 130 * MINUTE_MS;
    await sweep();
    expect(left()).toEqual([[unknown, byHand], [unknown]]);
    now += 60 * MINUTE_MS;
    await sweep();
    expect(left()).toEqual([[byHand], []]);
  });

  it('audits a leftover once, however many sweeps it withstands', async () => {
    const { sweep, drill, record } = await install();
    loads.delete(await drill('done'));
    isHeld = true;
    await sweep();
    await sweep();
    isHeld = false;
    await sweep();
    expect(faults.size).toBe(0);
    expect(record).toHaveBeenCalledTimes(1);
  });
});
