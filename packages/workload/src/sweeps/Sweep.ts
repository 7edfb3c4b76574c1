import { Case, edgeKey, resultOf, RouteStudy, Trial } from '@faultline/core';
import { AppliedFault, SweepResult } from '@faultline/plugin-chaos-common';
import { setTimeout as sleep } from 'node:timers/promises';
import { Bystanders } from './Bystanders';
import { MarkedSender, newMark, Sent } from './MarkedSender';
import { Proxies, Sighting } from './Proxies';
import { heldEdges, Job, Pace, Round } from './Round';
import { SweepOptions } from './SweepOptions';
import { findUnmarkedCalls } from './findUnmarkedCalls';
import { hiddenHarm } from './hiddenHarm';

const PACES: Pace[] = [
  { atOnce: 12, holdsPerEdge: 2, controlsAfter: 0, roundSize: 200 },
  { atOnce: 3, holdsPerEdge: 1, controlsAfter: 1, roundSize: 40 },
  { atOnce: 1, holdsPerEdge: 1, controlsAfter: 4, roundSize: 10 },
];
/** How often a case is simply sent again because the control group had trouble meanwhile. */
const MAX_EXCUSES = 2;
const LEARNING_REQUESTS = 4;
const RELEARNING_PAUSES_MS = [500, 2000];
/** Long enough for a circuit breaker to close. */
const RECOVERY_MS = 65_000;
const RECOVERY_PAUSE_MS = 250;

/** The sweep could not go on without hurting requests that have no fault. */
export class ControlGroupError extends Error {}

function trialOf(sent: Sent, faults: AppliedFault[], seen: Sighting): Trial {
  const { study, traceId, answer, parts } = sent;
  return {
    faults,
    traceId,
    answer,
    lacks: study.controls.lackedBy(parts),
    calls: seen.calls.get(traceId) ?? [],
  };
}

/** Learns each route's calls, and then tries faults on them, round by round. */
export class Sweep {
  private readonly studies: RouteStudy[];
  private readonly sender: MarkedSender;
  private readonly proxies: Proxies;
  private readonly startedAt = performance.now();
  private readonly counts = { requests: 0, controls: 0, controlFailures: 0 };
  private readonly notes: string[] = [];
  private readonly excuses = new Map<Case, number>();
  /** The guessed routes that turned out to be no valid requests. */
  private readonly refused = new Set<RouteStudy>();
  private bystanders = new Bystanders(new Map());
  private pace = 0;
  private seconds?: number;
  private finished = false;

  constructor(private readonly options: SweepOptions) {
    const { routes, settings, maxLatencyMs, taps } = options;
    const only = settings.replay?.route;
    this.studies = routes
      .filter(({ name }) => only === undefined || name === only)
      .map(route => new RouteStudy(route, settings, maxLatencyMs));
    if (this.studies.length === 0)
      throw new Error(
        `There is no route "${only}". The routes are: ${routes
          .map(({ name }) => name)
          .join(', ')}.`,
      );
    this.sender = new MarkedSender(options);
    this.proxies = new Proxies(taps, settings);
  }

  /** What is known so far, also after `run` has thrown. */
  result(): SweepResult {
    const { edges, command } = this.options;
    const planned = edges.map(edge => ({
      ...edge,
      unmarked: this.bystanders.latest.get(edgeKey(edge)),
    }));
    const found = resultOf(this.studies, planned, command);
    return {
      ...found,
      finished: this.finished,
      counts: { ...found.counts, ...this.counts },
      seconds: this.seconds ?? this.elapsedSeconds,
      notes: [...this.notes],
    };
  }

  /** Throws when the signal aborts, a proxy is lost, or the control group cannot be spared. */
  async run(): Promise<void> {
    try {
      await this.learnAll();
      await findUnmarkedCalls(
        this.swept,
        this.sender,
        this.proxies,
        this.options.signal,
      );
      for (
        let jobs = this.nextJobs();
        jobs.length > 0;
        jobs = this.nextJobs()
      ) {
        this.options.onProgress?.(this.result());
        const harm = await this.runRound(jobs);
        if (harm) await this.slowDown(harm);
      }
      this.finished = this.studies.every(
        study => !study.problem || this.refused.has(study),
      );
    } finally {
      this.seconds = this.elapsedSeconds;
    }
  }

  /** Gives the routes that are not as they were before the sweep, once all are or the time is up. */
  async awaitRecovery(ms: number, signal: AbortSignal): Promise<string[]> {
    const until = performance.now() + ms;
    const isBack = async (study: RouteStudy): Promise<boolean> => {
      const { answer, parts } = await this.sender.send(
        study,
        newMark(),
        signal,
      );
      const { controls } = study;
      return controls.isHealthy(answer) && !controls.lackedBy(parts).length;
    };
    for (let ailing = this.swept; ; ) {
      const back = await Promise.all(
        ailing.map(async study => (await isBack(study)) && isBack(study)),
      );
      ailing = ailing.filter((_, index) => !back[index]);
      if (ailing.length === 0 || performance.now() > until)
        return ailing.map(({ request }) => request.name);
      await sleep(RECOVERY_PAUSE_MS, undefined, { signal });
    }
  }

  private get swept(): RouteStudy[] {
    return this.studies.filter(
      ({ problem, controls }) => !problem && controls.trials.length > 0,
    );
  }

  private get elapsedSeconds(): number {
    return Math.round((performance.now() - this.startedAt) / 100) / 10;
  }

  /** A client may need a moment to connect again, now through the proxy. */
  private async learnAll(): Promise<void> {
    const { signal } = this.options;
    await this.learn(this.studies);
    for (const pauseMs of RELEARNING_PAUSES_MS) {
      const failed = this.studies.filter(
        study => study.problem && !this.refused.has(study),
      );
      if (failed.length === 0) return;
      await sleep(pauseMs, undefined, { signal });
      await this.learn(failed);
    }
  }

  private async learn(studies: RouteStudy[]): Promise<void> {
    const { signal } = this.options;
    const marks = studies.map(() =>
      Array.from({ length: LEARNING_REQUESTS }, newMark),
    );
    await this.proxies.arm(new Map(marks.flat().map(id => [id, []])), signal);
    const answers = await Promise.all(
      studies.map(async (study, index) => {
        const sent: Sent[] = [];
        for (const mark of marks[index])
          if (sent.slice(1).every(({ answer }) => answer.ok))
            sent.push(await this.sender.send(study, mark, signal));
        return sent;
      }),
    );
    const seen = await this.proxies.collect(signal);
    this.bystanders = new Bystanders(seen.unmarked);
    this.counts.controls += answers.flat().length;
    for (const [first, ...rest] of answers) {
      const { study } = first;
      // The first may meet a connection that the proxy's arrival has closed.
      const failed = rest.find(({ answer }) => !answer.ok);
      study.problem =
        failed && `It gave ${failed.answer.said} with no fault at all.`;
      if (study.request.isGuess && failed?.answer.said.startsWith('HTTP 4'))
        this.refused.add(study);
      if (!failed)
        for (const sent of [...rest, first].filter(({ answer }) => answer.ok))
          study.controls.learn(trialOf(sent, [], seen), sent.parts);
    }
  }

  /** Quick faults come first, since what they show can spare slow ones a second run. */
  private nextJobs(): Job[] {
    const jobs = this.studies.flatMap(study =>
      study.next().map((studied, turn) => ({ study, studied, turn })),
    );
    const alone = jobs.find(({ study, studied }) => study.needsQuiet(studied));
    if (alone) return [alone];
    const quick = jobs.filter(job => heldEdges(job).length === 0);
    // Route by route in turn, so that no edge meets a long run of failures.
    return (quick.length > 0 ? quick : jobs)
      .sort((a, b) => a.turn - b.turn)
      .slice(0, PACES[this.pace].roundSize);
  }

  /** Gives how the control group suffered, in which case nothing of the round is believed. */
  private async runRound(jobs: Job[]): Promise<string | undefined> {
    const { sender, proxies, counts, swept } = this;
    const { signal } = this.options;
    const round = new Round(jobs, swept, PACES[this.pace], sender, signal);
    await proxies.arm(round.marks, signal);
    await round.run();
    const healthy = round.controls.filter(({ study, answer }) =>
      study.controls.isHealthy(answer),
    );
    counts.requests += round.cases.size;
    counts.controls += round.controls.length;
    counts.controlFailures += round.controls.length - healthy.length;
    if (round.harm) return round.harm;

    const seen = await proxies.collect(signal);
    const controls = healthy
      .filter(({ traceId }) => round.marks.has(traceId))
      .map(sent => ({ ...sent, trial: trialOf(sent, [], seen) }));
    const ailing = controls.filter(
      ({ study, trial }) =>
        study.controls.wasShortChanged(trial) ||
        study.controls.failureIn(trial),
    );
    counts.controlFailures += ailing.length;
    const harm = this.bystanders.harmIn(seen.unmarked) ?? hiddenHarm(controls);
    if (harm) return harm;

    for (const [{ study, studied }, sent] of round.cases) {
      const trial = trialOf(sent, studied.faults, seen);
      const excuses = this.excuses.get(studied) ?? 0;
      if (round.wasTroubled(sent) && excuses < MAX_EXCUSES)
        this.excuses.set(studied, excuses + 1);
      else study.record(studied, sent.wasSent ? trial : undefined);
    }
    for (const control of controls)
      if (!ailing.includes(control)) control.study.controls.add(control.trial);
    return undefined;
  }

  private async slowDown(harm: string): Promise<void> {
    const { signal } = this.options;
    await this.proxies.arm(new Map(), signal);
    if (this.pace === PACES.length - 1)
      throw new ControlGroupError(
        `The control group suffered even with one case at a time: ${harm}.`,
      );
    const ailing = await this.awaitRecovery(RECOVERY_MS, signal);
    if (ailing.length > 0)
      throw new ControlGroupError(
        `The control group suffered, and did not recover: ${harm}.`,
      );
    this.bystanders.harmIn((await this.proxies.collect(signal)).unmarked);
    const { atOnce } = PACES[++this.pace];
    this.notes.push(
      `The control group suffered: ${harm}. So those cases were run again, ${
        atOnce > 1 ? `${atOnce}` : 'one'
      } at a time.`,
    );
  }
}
