import {
  CampaignRun,
  DrillReport,
  Experiment,
  experimentSchema,
  RunMeasures,
} from '@faultline/plugin-chaos-common';
import { campaignOf } from './campaignOf';
import { compareCampaigns } from './compareCampaigns';
import { measuresOf } from './measuresOf';

function experimentOf(
  fault: object = { type: 'partition' },
  service = 'checkout',
): Experiment {
  return experimentSchema.parse({
    target: { service },
    fault: { durationSeconds: 40, ...fault },
    workload: { rps: 10, requests: [] },
    hypothesis: { minSuccessRate: 0.99 },
    blastRadius: {
      environment: 'test',
      namespace: 'shop',
      replicas: 'all',
      maxDurationSeconds: 60,
      maxErrorRate: 0.5,
    },
  });
}

const START = '2026-01-01T00:00:00Z';
const calm = { users: { successRate: 1, p95Ms: 20, p99Ms: 30 } };

function runOf(
  changes: object = {},
  experiment = experimentOf(),
): Pick<CampaignRun, 'experiment' | 'verdict' | 'hypothesisHeld'> & {
  measures: RunMeasures;
} {
  const report = {
    ...{
      title: 'A drill',
      environment: 'test',
      createdAt: START,
      endedAt: START,
      preflight: [],
      bounds: [],
      stopReason: null,
    },
    ...{
      verdict: 'passed',
      hypothesisHeld: true,
      injection: { proven: true, start: START },
      baseline: calm,
      underChaos: calm,
    },
    experiment,
    ...changes,
  } as unknown as DrillReport;
  return {
    experiment,
    verdict: report.verdict,
    hypothesisHeld: report.hypothesisHeld,
    measures: measuresOf(report),
  };
}

function campaignWith(
  runs: ReturnType<typeof runOf>[],
  waiting: Experiment[] = [],
) {
  return campaignOf({
    ...{
      id: 'c',
      title: 'Game day',
      environment: 'test',
      state: 'finished',
      summary: '',
      startedBy: 'ann',
      createdAt: START,
      endedAt: START,
    },
    plan: {
      kind: 'campaign',
      source: 'list',
      experiments: [...runs.map(run => run.experiment), ...waiting],
      skipped: [],
    },
    steps: runs.map(({ experiment, ...step }) => ({
      ...step,
      title: 'A drill',
      summary: '',
    })),
  });
}

const FAILED = { verdict: 'failed', hypothesisHeld: false };
const detected = (
  seconds: number | null,
  targetRank: number | null,
  falseAlarms = 0,
) => ({
  diagnosis: {
    detection: {
      detectedAt: seconds === null ? null : START,
      seconds,
      falseAlarms,
    },
    rootCause: {
      targetRank,
      pointedAtTarget: seconds === null ? null : targetRank === 1,
    },
  },
});
const alerted = (verdict: string, ...judgements: string[]) => ({
  diagnosis: {
    alerts: {
      verdict,
      secondsToFirstAlert: verdict === 'alerted' ? 30 : null,
      services: judgements.map(judgement => ({ judgement })),
    },
  },
});
const abortedAfter = (seconds: number) => ({
  verdict: 'aborted',
  hypothesisHeld: false,
  stopReason: {
    kind: 'guard',
    rule: 'error-budget',
    at: new Date(Date.parse(START) + seconds * 1000).toISOString(),
  },
});
const latency = (latencyMs: number) =>
  experimentOf({ type: 'latency', latencyMs });

describe('the summary', () => {
  it('scores detection and root causes over the runs where they are known', () => {
    const { summary } = campaignWith([
      runOf(detected(2, 1)),
      runOf(detected(4, 3, 2)),
      runOf(detected(9, null)),
      runOf(detected(null, 1)),
      runOf(),
      runOf({
        ...detected(1, 1),
        verdict: 'inconclusive',
        hypothesisHeld: null,
      }),
    ]);
    expect(summary).toMatchObject({
      usable: 5,
      timeToDetect: { runs: 3, median: 4 },
      detector: { runs: 4, precision: 3 / 5, recall: 3 / 4, f1: 6 / 9 },
      rootCause: { runs: 3, top1: 1 / 3, top3: 2 / 3 },
    });
  });

  it('scores alerts by service, and not where they could not have fired', () => {
    const { summary } = campaignWith([
      runOf(alerted('alerted', 'right', 'false', 'quiet')),
      runOf(alerted('missed', 'missing', 'missing')),
      runOf(alerted('too-short', 'missing')),
      runOf(alerted('unknown', 'missing')),
    ]);
    expect(summary).toMatchObject({
      alerts: { runs: 2, precision: 1 / 2, recall: 1 / 3, f1: 2 / 5 },
      timeToAlert: { runs: 1, median: 30 },
    });
  });

  it('counts no finding of a run that a person stopped', () => {
    const stopped = runOf({
      verdict: 'aborted',
      hypothesisHeld: false,
      stopReason: { kind: 'person' },
    });
    expect(campaignWith([stopped]).summary).toMatchObject({
      usable: 0,
      findings: [],
    });
  });

  it('leaves unknown what nothing measured', () => {
    const unknown = { runs: 0, precision: null, recall: null, f1: null };
    expect(campaignWith([runOf()]).summary).toMatchObject({
      detector: unknown,
      alerts: unknown,
      timeToDetect: { median: null },
      rootCause: { top1: null },
    });
  });

  it('takes entropy from usable runs, and lists a finding once', () => {
    const { summary, runs } = campaignWith(
      [
        runOf(FAILED),
        runOf(FAILED),
        runOf({}, latency(100)),
        runOf({}, experimentOf(undefined, 'web')),
        runOf({ verdict: 'refused', injection: null }),
      ],
      [experimentOf(undefined, 'stock')],
    );
    expect(summary.entropy).toEqual({
      bits: 1.5,
      maxBits: 2,
      cells: 4,
      coveredCells: 3,
      drills: 4,
    });
    expect(summary.findings).toMatchObject([
      { kind: 'broken-hypothesis', service: 'checkout', runs: [1, 2] },
    ]);
    expect(runs[5].state).toBe('not-run');
  });
});

describe('suggestions', () => {
  const suggested = (...runs: ReturnType<typeof runOf>[]) =>
    campaignWith(runs).suggestions;

  it('soften a fault that was aborted at once, enough for every run', () => {
    expect(
      suggested(
        runOf(abortedAfter(3), latency(4000)),
        runOf(abortedAfter(9), latency(2000)),
        runOf(abortedAfter(30), latency(500)),
        runOf(abortedAfter(2)),
      ),
    ).toMatchObject([
      {
        cause: 'aborted-at-once',
        path: 'faults.latency.latencyMs.max',
        value: 1000,
        runs: [1, 2],
      },
      { cause: 'aborted-at-once', path: 'blastRadius.maxErrorRate', runs: [4] },
    ]);
  });

  it('strengthen a fault that nobody noticed, but not one that was felt or not measured', () => {
    const felt = [
      { underChaos: { users: { successRate: 1, p95Ms: 400 } } },
      detected(2, 1),
      { underChaos: { users: { successRate: null, p95Ms: null } } },
    ];
    expect(
      suggested(
        runOf({}, latency(50)),
        runOf({}, latency(80)),
        ...felt.map(changes => runOf(changes, latency(500))),
      ),
    ).toMatchObject([
      {
        cause: 'no-effect',
        path: 'faults.latency.latencyMs.min',
        value: 160,
        runs: [1, 2],
      },
    ]);
  });

  it("never give one fault another's name", () => {
    const kill = experimentOf({ type: 'pod-kill' });
    expect(
      suggested(runOf(abortedAfter(2), kill), runOf(abortedAfter(2))).map(
        ({ message, runs }) => [message.split(' ')[0], runs],
      ),
    ).toEqual([
      ['pod-kill', [1]],
      ['partition', [2]],
    ]);
  });

  it('ask for more replicas only where some were spared', () => {
    const onAll = experimentOf();
    const onOne = {
      ...onAll,
      blastRadius: { ...onAll.blastRadius, replicas: { count: 1 } },
    };
    expect(
      [onOne, onAll].map(each => suggested(runOf({}, each))[0].path),
    ).toEqual(['blastRadius.replicas', 'faults.partition']);
  });

  it('change nothing for everyone where runs contradict each other', () => {
    expect(
      suggested(
        runOf({}, latency(500)),
        runOf(abortedAfter(1), latency(500)),
      ).map(({ path }) => path),
    ).toEqual([undefined, undefined]);
  });

  it('answer refusals and thin traffic', () => {
    expect(
      suggested(
        runOf({
          verdict: 'refused',
          injection: null,
          preflight: [
            { id: 'replicas-allowed', passed: false },
            { id: 'runner', passed: true },
          ],
        }),
        runOf({
          verdict: 'inconclusive',
          hypothesisHeld: null,
          traffic: { enough: false, requests: 100, required: 300 },
        }),
      ),
    ).toMatchObject([
      { cause: 'refused', path: 'blastRadius.replicas.count', value: 1 },
      {
        cause: 'no-effect',
        path: 'faults.partition.durationSeconds.min',
        value: 180,
      },
    ]);
  });
});

describe('a comparison', () => {
  const [slow, quick] = [10, 1].map(least =>
    campaignWith([0, 1, 2, 3].map(index => runOf(detected(least + index, 1)))),
  );

  it('corrects for the measures that it could test', () => {
    const { tests, measures, caveats } = compareCampaigns(slow, quick, {
      seed: 0,
    });
    expect(
      measures.filter(({ test }) => !test).map(({ measure }) => measure),
    ).toEqual(['time-to-recover', 'time-to-alert', 'alert-f1']);
    expect(tests).toBe(7);
    expect(
      measures.find(({ measure }) => measure === 'time-to-detect')!.test,
    ).toMatchObject({
      difference: { value: -9 },
      cliffsDelta: { value: -1 },
      p: expect.closeTo(2 / 70, 10),
      correctedP: expect.closeTo(14 / 70, 10),
      significant: false,
    });
    expect(caveats).toEqual([expect.stringContaining('fewer than 10 runs')]);
  });

  it('needs no correction for one chosen measure, and warns of different experiments', () => {
    expect(
      compareCampaigns(slow, quick, {
        seed: 0,
        measures: ['time-to-detect'],
      }).measures,
    ).toMatchObject([{ test: { significant: true } }]);
    expect(
      compareCampaigns(slow, campaignWith([runOf()]), {
        seed: 0,
        measures: ['usable'],
      }).caveats[0],
    ).toContain('different targets');
  });
});
