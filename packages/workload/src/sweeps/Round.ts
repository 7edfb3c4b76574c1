import { Case, edgeKey, holdsCalls, RouteStudy } from '@faultline/core';
import { AppliedFault } from '@faultline/plugin-chaos-common';
import { setTimeout as sleep } from 'node:timers/promises';
import { MarkedSender, newMark, Sent } from './MarkedSender';

const CONTROL_INTERVAL_MS = 100;
const MARKED_CONTROLS = 300;
const RECHECKS = 2;
/** For each route, after the last case. */
export const CLOSING_CONTROLS = 2;
const STALL_MS = 500;

export interface Pace {
  /** Cases in flight. */
  atOnce: number;
  /** Cases that hold calls on one edge, and so take from one pool of connections. */
  holdsPerEdge: number;
  /** Requests without a fault after each case, which also let a circuit breaker forget it. */
  controlsAfter: number;
  /** The most requests in a round, all of which are sent again if the control group suffers. */
  roundSize: number;
}

export interface Job {
  study: RouteStudy;
  studied: Case;
}

export function heldEdges({ studied }: Job): string[] {
  return studied.faults.filter(({ kind }) => holdsCalls(kind)).map(edgeKey);
}

/** Some cases side by side, beside the control group. It ends early if that group suffers. */
export class Round {
  readonly marks = new Map<string, AppliedFault[]>();
  readonly cases = new Map<Job, Sent>();
  readonly controls: Sent[] = [];
  /** How the control group suffered, as a clause. */
  harm?: string;
  /** When a control went wrong, or this process stood still. */
  private readonly troubles: { start: number; end: number }[] = [];
  private readonly markOf = new Map<Job, string>();
  private readonly spareMarks = Array.from(
    { length: MARKED_CONTROLS },
    newMark,
  );
  /** Of those, the ones kept for the closing controls. */
  private reserved: number;
  private readonly ending = new AbortController();
  private readonly signal: AbortSignal;

  constructor(
    private readonly jobs: Job[],
    private readonly routes: RouteStudy[],
    private readonly pace: Pace,
    private readonly sender: MarkedSender,
    private readonly outer: AbortSignal,
  ) {
    this.signal = AbortSignal.any([outer, this.ending.signal]);
    this.reserved = CLOSING_CONTROLS * routes.length;
    for (const job of jobs) {
      this.markOf.set(job, newMark());
      this.marks.set(this.markOf.get(job)!, job.studied.faults);
    }
    for (const mark of this.spareMarks) this.marks.set(mark, []);
  }

  async run(): Promise<void> {
    const casesOver = new AbortController();
    try {
      await Promise.all([
        this.runCases().finally(() => casesOver.abort()),
        this.watch(casesOver.signal),
      ]);
      this.reserved = 0;
      for (let turn = 0; turn < CLOSING_CONTROLS; turn++)
        await Promise.all(this.routes.map(study => this.control(study)));
    } catch (error) {
      if (this.outer.aborted || !this.harm) throw error;
    } finally {
      this.ending.abort();
    }
  }

  /** Whether something else than its fault may explain how a request went. */
  wasTroubled({ endedAt, answer }: Sent): boolean {
    return this.troubles.some(
      ({ start, end }) => start < endedAt && end > endedAt - answer.durationMs,
    );
  }

  private async runCases(): Promise<void> {
    const { atOnce, holdsPerEdge } = this.pace;
    const waiting = [...this.jobs];
    const running = new Map<Job, Promise<void>>();
    const hasRoom = (job: Job): boolean => {
      const held = [...running.keys()].flatMap(heldEdges);
      return heldEdges(job).every(
        edge => held.filter(other => other === edge).length < holdsPerEdge,
      );
    };
    while (waiting.length + running.size > 0) {
      const index = running.size < atOnce ? waiting.findIndex(hasRoom) : -1;
      if (index < 0) {
        await Promise.race(running.values());
        continue;
      }
      const [job] = waiting.splice(index, 1);
      const run = this.runCase(job).then(() => void running.delete(job));
      // The race above reports it.
      run.catch(() => {});
      running.set(job, run);
    }
  }

  private async runCase(job: Job): Promise<void> {
    const { study } = job;
    this.cases.set(
      job,
      await this.sender.send(study, this.markOf.get(job)!, this.signal),
    );
    for (let sent = 0; sent < this.pace.controlsAfter; sent++)
      await this.control(study);
  }

  private async watch(over: AbortSignal): Promise<void> {
    for (let turn = 0; !over.aborted; turn++) {
      await this.control(this.routes[turn % this.routes.length]);
      const start = performance.now();
      await sleep(CONTROL_INTERVAL_MS, undefined, { signal: over }).catch(
        () => {},
      );
      const end = performance.now();
      if (end - start > STALL_MS) this.troubles.push({ start, end });
    }
  }

  /** One bad answer may be chance, so it is checked at once. */
  private async control(study: RouteStudy): Promise<void> {
    const isHealthy = async (): Promise<boolean> => {
      // Once the marks have run out, a control is still judged by its answer.
      const mark =
        this.spareMarks.length > this.reserved
          ? this.spareMarks.pop()!
          : newMark();
      const sent = await this.sender.send(study, mark, this.signal);
      this.controls.push(sent);
      const { answer, endedAt: end } = sent;
      const isFine = study.controls.isHealthy(answer);
      if (!isFine) this.troubles.push({ start: end - answer.durationMs, end });
      return isFine;
    };
    if (await isHealthy()) return;
    const { said, durationMs } = this.controls.at(-1)!.answer;
    const rechecks = await Promise.all(
      Array.from({ length: RECHECKS }, isHealthy),
    );
    if (rechecks.every(Boolean)) return;
    this.harm ??= `${study.request.name} gave ${said} after ${Math.round(
      durationMs,
    )} ms with no fault`;
    this.ending.abort();
    this.signal.throwIfAborted();
  }
}
