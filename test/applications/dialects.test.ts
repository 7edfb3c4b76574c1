/* eslint jest/expect-expect: ["warn", { "assertFunctionNames": ["expect*"] }] */
import { mkdir, writeFile } from 'node:fs/promises';
import { DrillReport } from '@faultline/plugin-chaos-common';
import { describeWith, repoPath } from '@faultline/test-support';
import { sortBy } from 'lodash';
import pLimit from 'p-limit';
import { Lanes, LaneSpec } from './support/Lanes';
import {
  conclusionOf,
  Outcome,
  runScenario,
  Scenario,
} from './support/runScenario';

jest.setTimeout(900_000);

/** Kept, to look into after a failure. */
const REPORTS = repoPath('.faultline/reports');
/** Each takes minutes with the product's default windows. More at once would starve the services on two cores. */
const DRILLS_AT_ONCE = 7;
const FALLS_BACK = { '/suggestions': 1 };
const CUT = { type: 'partition' } as const;
const HANG = { type: 'connection-timeout' } as const;
const CUSTOMERS_BUY: Scenario = {
  fault: CUT,
  load: FALLS_BACK,
  customers: { '/products/1': 1, '/purchase': 1 },
};

const failuresIn = ({ answers }: Outcome) =>
  answers.filter(({ status }) => status === 0 || status >= 500);

function expectPass(outcome: Outcome, front: string, failures = 0): void {
  const { report } = outcome;
  expect(report.summary).toMatch(/^Passed/);
  expect(failuresIn(outcome)).toHaveLength(failures);
  expect(report).toMatchObject({
    verdict: 'passed',
    cleanup: 'confirmed',
    coverage: { read: [front], unread: [] },
  });
}

function expectFailure(outcome: Outcome, route: RegExp): void {
  const { report } = outcome;
  expect(report.summary).toMatch(route);
  expect(failuresIn(outcome).length).toBeGreaterThan(2);
  expect(conclusionOf(report)).toBe('failed');
  expect(report.cleanup).toBe('confirmed');
}

const signalOf = ({ signals }: DrillReport, service: string) =>
  signals?.services.find(signal => signal.service === service);

describeWith(
  { programs: ['toxiproxy-server', 'go', 'mvn', 'python3', 'apt-get'] },
  'drills on real metrics libraries, with only addresses configured',
  () => {
    const planned: { lane: LaneSpec; scenario: Scenario }[] = [];
    const outcomes = new Map<string, Promise<Outcome>>();
    let lanes: Lanes;

    /** Plans a drill in a lane of its own, and gives a function that waits for its outcome. */
    function drill(lane: LaneSpec, scenario: Scenario) {
      planned.push({ lane, scenario });
      return async () => {
        const outcome = await outcomes.get(lane.name)!;
        await mkdir(REPORTS, { recursive: true });
        await writeFile(
          `${REPORTS}/${lane.name}.json`,
          JSON.stringify(outcome.report),
        );
        return outcome;
      };
    }

    beforeAll(async () => {
      lanes = await Lanes.start(planned.map(({ lane }) => lane));
      const limit = pLimit(DRILLS_AT_ONCE);
      // Span metrics come once a minute, so those drills take twice as long as the others.
      const longestFirst = sortBy(
        planned,
        ({ lane }) => lane.source !== 'span-metrics',
      );
      longestFirst.forEach(({ lane, scenario }) => {
        const outcome = limit(() =>
          runScenario(lanes.portal, lanes.get(lane.name), scenario),
        );
        // Its own test reports a rejection.
        outcome.catch(() => {});
        outcomes.set(lane.name, outcome);
      });
    });
    afterAll(() => lanes?.stop());

    const blind = drill(
      {
        name: 'blind',
        front: 'unmeasured',
        back: 'unmeasured',
        source: 'direct',
      },
      { ...CUSTOMERS_BUY, load: {} },
    );
    it('refuses in pre-flight to rely on traffic that nothing counts', async () => {
      const outcome = await blind();
      expect(outcome.report).toMatchObject({
        verdict: 'refused',
        baseline: null,
        injection: null,
      });
      expect(outcome.report.summary).toMatch(/blind-front/);
      expect(failuresIn(outcome)).toEqual([]);
    });

    const flask = drill(
      { name: 'flask', front: 'flask', back: 'express', source: 'direct' },
      CUSTOMERS_BUY,
    );
    it("fails a Flask front whose customers' purchases fail while the drill's own load is fine", async () => {
      const outcome = await flask();
      expectFailure(outcome, /\/purchase/);
      expect(outcome.report.underChaos!.users!.successRate).toBe(1);
    });

    const workers = drill(
      { name: 'workers', front: 'gunicorn', back: 'express', source: 'direct' },
      { fault: CUT, load: FALLS_BACK, customers: { '/products/1': 2 } },
    );
    it("does not take gunicorn's jumping counters at face value", async () => {
      const { report } = await workers();
      expect(report.summary).toMatch(
        /^Passed, but the real traffic of workers-front could not be read.*own load on 1 route/,
      );
      expect(signalOf(report, 'workers-front')).toMatchObject({
        state: 'unrecognised',
        message: expect.stringMatching(/^Several processes/),
      });
    });

    const spring = drill(
      { name: 'spring', front: 'spring', back: 'grpc', source: 'direct' },
      { fault: HANG, load: FALLS_BACK, customers: { '/nowhere': 1 } },
    );
    it('passes a Spring front that falls back after 400 ms, and takes no 404 for a failure', async () => {
      expectPass(await spring(), 'spring-front');
    });

    const rare = drill(
      { name: 'rare', front: 'opentelemetry', back: 'flask', source: 'direct' },
      { fault: CUT, load: { '/purchase': 1, '/suggestions': 99 } },
    );
    it("fails on a route that is 1% of the drill's own load, and names it", async () => {
      expectFailure(await rare(), /\/purchase/);
    });

    const homeMade = drill(
      { name: 'till', front: 'home-made', back: 'fastapi', source: 'direct' },
      { ...CUSTOMERS_BUY, customers: { '/products/1': 2, '/purchase': 0.12 } },
    );
    it("finds a home-made metric, and in it a customers' route that fails at 1% of the traffic", async () => {
      const outcome = await homeMade();
      expectFailure(outcome, /\/purchase/);
      expect(signalOf(outcome.report, 'till-front')!.metrics).toMatchObject([
        {
          counter: 'till_visits',
          statusLabels: ['answer'],
          routeLabels: ['door'],
        },
      ]);
    });

    const fastapi = drill(
      {
        name: 'fastapi',
        front: 'fastapi',
        back: 'home-made',
        source: 'prometheus',
        sharedJob: true,
      },
      { fault: { type: 'latency', latencyMs: 300 }, load: { '/purchase': 1 } },
    );
    it('concludes on an edge without client metrics, from a Prometheus that knows only addresses', async () => {
      const outcome = await fastapi();
      expectPass(outcome, 'fastapi-front');
      expect(outcome.report.signals!.path).toBeUndefined();
      // 10 a second for 60 s.
      expect(outcome.report.traffic!.requests / 600).toBeCloseTo(1, 0.5);
    });

    const grpc = drill(
      { name: 'grpc', front: 'grpc', back: 'spring', source: 'prometheus' },
      { ...CUSTOMERS_BUY, fault: HANG, onCallee: true },
    );
    it("fails a gRPC server on its customers' statuses, through Prometheus", async () => {
      expectFailure(await grpc(), /Purchase/);
    });

    const stray = drill(
      {
        name: 'stray',
        front: 'express',
        back: 'opentelemetry',
        source: 'victoria-metrics',
      },
      { fault: CUT, load: FALLS_BACK, strayError: true },
    );
    it('passes an Express front despite one stray error, through VictoriaMetrics', async () => {
      expectPass(await stray(), 'stray-front', 1);
    });

    const late = drill(
      {
        name: 'late',
        front: 'fastapi',
        back: 'grpc',
        source: 'victoria-metrics',
      },
      CUSTOMERS_BUY,
    );
    it("fails a FastAPI front on its customers' purchases, through VictoriaMetrics", async () => {
      expectFailure(await late(), /\/purchase/);
    });

    const traced = {
      front: 'opentelemetry',
      back: 'opentelemetry',
      source: 'span-metrics',
    } as const;
    const spansHarmed = drill({ name: 'harmed', ...traced }, CUSTOMERS_BUY);
    it("fails on customers' purchases in the Collector's span metrics", async () => {
      expectFailure(await spansHarmed(), /\/purchase/);
    });

    const spansWell = drill(
      { name: 'well', ...traced },
      { fault: CUT, load: FALLS_BACK },
    );
    it('passes a fallback on span metrics, beside another pair that fails on the same page', async () => {
      expectPass(await spansWell(), 'well-front');
    });
  },
);
