import { sleep } from '@faultline/connectors';
import { reportToMarkdown, updatesFromDrill } from '@faultline/core';
import { AlertRecord } from '@faultline/plugin-chaos-common';
import { Simulation } from '../__testUtils__/simulation/Simulation';
import { experimentWith, specOf } from '../__testUtils__/simulation/specOf';
import { TelemetrySources } from '../telemetry/createTelemetrySources';

const RULE = {
  service: 'web',
  name: 'UsersSeeErrors',
  yaml: '- alert: UsersSeeErrors\n',
};
const SILENCE: AlertRecord = {
  episodes: [],
  rules: [{ name: 'Errors', query: 'errors', neededSeconds: 4 }],
  end: 0,
};

function simulate(telemetry: TelemetrySources, save = jest.fn(async () => {})) {
  const simulation = new Simulation({
    spec: {
      ...specOf(experimentWith()),
      edges: [{ from: 'web', to: 'checkout' }],
    },
    configured: { telemetry },
    exports: { save },
  });
  simulation.world.harm.errorRate = 0.3;
  return simulation;
}

describe("a drill's diagnosis", () => {
  it('finds the origin, proposes a rule for a missed alert, and keeps no secret from the logs', async () => {
    const save = jest.fn(async () => {});
    const proposeRule = jest.fn(() => RULE);
    const simulation = simulate(
      {
        alerts: { held: async () => [], record: async () => SILENCE },
        proposeRule,
        logs: async ({ deployment, end }) =>
          deployment.service === 'checkout'
            ? Array.from({ length: 30 }, (_, index) => ({
                at: end.getTime() - 200 * index,
                text: 'ERROR refused token=opensesame',
              }))
            : [],
      },
      save,
    );
    const report = await simulation.run();
    expect(simulation.drill.logOwners).toContainEqual({
      service: 'web',
      owner: 'team-a',
    });
    expect(report.diagnosis).toMatchObject({
      detection: { seconds: expect.any(Number), falseAlarms: 0 },
      rootCause: { pointedAtTarget: true },
      spread: { edges: [{ carried: true }] },
      alerts: { verdict: 'missed', proposedRule: RULE },
    });
    expect(proposeRule.mock.calls).toMatchObject([
      [{ deployment: { service: 'web' }, kind: 'errors' }],
    ]);
    expect(reportToMarkdown(report)).toContain('\n    - alert: UsersSeeErrors');
    const everything = JSON.stringify([report, save.mock.calls]);
    expect(everything).toContain('logs.csv');
    expect(everything).toContain('ERROR refused token');
    expect(everything).not.toContain('opensesame');
  });

  it.each([
    [2, 'fired within', 'alert-rule'],
    [600, 'needs about', undefined],
    [undefined, 'could not be replayed', undefined],
  ])(
    'offers a rule that waits %s s as a fix only if a replay proves it',
    async (forSeconds, said, type) => {
      const condition = forSeconds && {
        figure: 'errorRate' as const,
        threshold: 0.01,
        windowSeconds: 10,
        intervalSeconds: 1,
        forSeconds,
      };
      const simulation = simulate({
        alerts: { held: async () => [], record: async () => SILENCE },
        proposeRule: () => ({ ...RULE, condition: condition || undefined }),
      });
      const updates = updatesFromDrill(await simulation.run(), {
        allReplicas: false,
        workloads: simulation.drill.workloads,
      });
      const [observed] = updates.flatMap(update =>
        update.key.kind === 'missed-alert' && 'observed' in update
          ? [update.observed]
          : [],
      );
      expect([observed.evidence.join(), observed.fix?.type]).toEqual([
        expect.stringContaining(said),
        type,
      ]);
    },
  );

  it.each([
    ['hang', () => new Promise<never>(() => {})],
    ['throw', () => Promise.reject(new Error('It is down.'))],
  ])(
    'leaves verdict and cleanup alone when all its sources %s',
    async (_, fail) => {
      const plain = await simulate({}).run();
      const simulation = simulate(
        { logs: fail, spans: fail, alerts: { held: fail, record: fail } },
        jest.fn(fail),
      );
      const report = await simulation.run();
      expect(report).toMatchObject({
        verdict: plain.verdict,
        cleanup: 'confirmed',
        injection: plain.injection,
      });
      const reachFreedAt = Date.parse(simulation.releasedAt!);
      expect(reachFreedAt - Date.parse(plain.endedAt!)).toBeLessThanOrEqual(
        3000,
      );
      expect(report.diagnosis).toEqual(plain.diagnosis);
      for (const part of [
        'logs',
        'traces',
        'Alertmanager',
        'audited',
        'export',
      ])
        expect(report.notes.join()).toContain(part);
    },
  );

  it("waits for a store that is late with the fault's spans, but holds no other drill up", async () => {
    const ages: number[] = [];
    const late = (): Simulation => {
      const simulation: Simulation = simulate({
        searchDelaySeconds: 30,
        spans: async ({ end }) => {
          ages.push(simulation.clock.now() - end.getTime());
          return [];
        },
      });
      return simulation;
    };
    const simulation = late();
    const report = await simulation.run();
    expect(ages).toHaveLength(8);
    expect(Math.min(...ages)).toBeGreaterThan(35_000);
    expect(report.notes.join()).not.toContain('No answer');
    expect(report.endedAt).toBe(simulation.releasedAt);
    expect(
      simulation.clock.now() - Date.parse(report.endedAt!),
    ).toBeGreaterThan(20_000);
  });

  it('is made by another backend when its own dies', async () => {
    const telemetry = { searchDelaySeconds: 30, spans: async () => [] };
    const undisturbed = await simulate(telemetry).run();
    const simulation = simulate(telemetry);
    simulation.world.afterInjection(
      (Date.parse(undisturbed.endedAt!) -
        Date.parse(undisturbed.injection!.start)) /
        1000 +
        10,
      () => {
        expect(simulation.drill.activity).toBe('diagnosing');
        simulation.crash();
      },
    );
    const { verdict, diagnosis } = await simulation.run();
    expect(diagnosis!.rootCause).toMatchObject({ pointedAtTarget: true });
    expect([verdict, diagnosis]).toEqual([
      undisturbed.verdict,
      undisturbed.diagnosis,
    ]);
  });

  it('keeps logs that take longer than the recovery to come', async () => {
    const save = jest.fn(async (..._: unknown[]) => {});
    const simulation: Simulation = simulate(
      {
        async logs({ end }) {
          await sleep(simulation.clock, 9000);
          return [{ at: end.getTime() - 1, text: 'ERROR slow store' }];
        },
      },
      save,
    );
    await simulation.run();
    expect(JSON.stringify(save.mock.calls)).toContain('ERROR slow store');
  });

  it("keeps whom a caller's log blames, although the line itself is scrubbed", async () => {
    const save = jest.fn(async (..._: unknown[]) => {});
    const text = 'ERROR POST http://checkout/orders?key=1 answered 500';
    const logs: TelemetrySources['logs'] = async ({ deployment, end }) =>
      deployment.service === 'web'
        ? Array.from({ length: 30 }, (_, index) => ({
            at: end.getTime() - 20 * index,
            text,
          }))
        : [];
    const { diagnosis } = await simulate({ logs }, save).run();
    expect(JSON.stringify(diagnosis!.rootCause!.ranking[0])).toContain(
      'Calls to it from web failed',
    );
    expect(JSON.stringify(save.mock.calls)).toContain(
      'ERROR POST answered,checkout',
    );
  });

  it('tells logs that are never found from logs that were quiet', async () => {
    const notesWith = async (logs: TelemetrySources['logs']): Promise<string> =>
      (await simulate({ logs }).run()).notes.join();
    expect(await notesWith(async () => [])).toContain(
      'has no logs: No line from the last 24 hours',
    );
    expect(
      await notesWith(async ({ start, end }) =>
        end.getTime() - start.getTime() > 3_600_000
          ? [{ at: start.getTime(), text: 'started' }]
          : [],
      ),
    ).not.toContain('logs');
  });

  it('is skipped on Stop all', async () => {
    const simulation = simulate({});
    simulation.world.afterInjection(2, () =>
      simulation.requestStop('stop-all'),
    );
    const report = await simulation.run();
    expect(report.cleanup).toBe('confirmed');
    expect(report.diagnosis).toBeUndefined();
  });
});
