import {
  AppliedFault,
  CallFault,
  SweepEdge,
  SweepOutcome,
  SweepSettings,
} from '@faultline/plugin-chaos-common';
import { ControlGroup } from './ControlGroup';
import { BURST, retriesOf } from './retries';
import { SetSearch } from './SetSearch';
import { callsInto, leftEarly, TOGETHER_MS, withRacesLost } from './timeouts';
import {
  callsUnder,
  edgeKey,
  edgeOf,
  endOf,
  faultsMet,
  holdsCalls,
  isOn,
  SEVERITY,
  Trial,
} from './Trial';

const MAX_OPERATIONS = 10;
/** A fault that has not met its call after this many requests never will. */
const MAX_MISSES = 3;

export interface SweptRequest {
  name: string;
  /** The service that receives it, where that is known. */
  service?: string;
  /** Set where it may be no valid request, so that a refusal of it spoils nothing. */
  isGuess?: boolean;
  /** The edges that traces have shown behind it. */
  crosses?: SweepEdge[];
}

/** Some faults, and the requests that were sent with them. */
export interface Case {
  faults: AppliedFault[];
  /** The call that it is about. Its other faults bring that call about. A group of failures has none. */
  target?: AppliedFault;
  /** Those in which it took place as meant. */
  trials: Trial[];
  misses: number;
}

export interface KnownEdge extends SweepEdge {
  /** The faults under which the route first made this call. */
  context: AppliedFault[];
  /** A request that made it, unharmed. */
  example: Trial;
  cases: Case[];
}

/** The search of one route: which faults to send next, and what came of them. */
export class RouteStudy {
  readonly controls = new ControlGroup();
  readonly edges = new Map<string, KnownEdge>();
  readonly groups: Case[] = [];
  readonly sets: SetSearch;
  /** Why it is not swept. */
  problem?: string;
  /** The edges that it crosses without its mark. */
  readonly unmarked = new Set<string>();
  /** How an edge is failed together with others. */
  readonly cut?: CallFault;
  private readonly noted = new Set<Case>();

  constructor(
    readonly request: SweptRequest,
    readonly settings: SweepSettings,
    private readonly maxLatencyMs: number,
  ) {
    this.sets = new SetSearch(settings.maxSetSize);
    this.cut = (['error', 'reset'] as const).find(kind =>
      settings.faults.includes(kind),
    );
  }

  /** Past this, an answer is as bad as none. */
  get slowestMs(): number {
    const { usualMs } = this.controls;
    return Math.max(
      Math.min(this.maxLatencyMs, this.settings.patienceSeconds * 1000),
      2 * usualMs,
    );
  }

  get cases(): Case[] {
    return [...this.edges.values()]
      .flatMap(({ cases }) => cases)
      .concat(this.groups);
  }

  outcomeOf(trial: Trial): SweepOutcome {
    const { ok, durationMs } = trial.answer;
    if (!ok || durationMs >= this.slowestMs) return 'broke';
    return this.controls.lostIn(trial).length > 0 ? 'degraded' : 'held';
  }

  /** The trial that stands for a settled case: the middle one, so that no single fluke decides. */
  verdictOf(studied: Case): Trial | undefined {
    if (this.needsRequest(studied)) return undefined;
    const sorted = studied.trials.toSorted(
      (a, b) => SEVERITY[this.outcomeOf(a)] - SEVERITY[this.outcomeOf(b)],
    );
    // Two that disagree, with no third to be had, decide nothing.
    return this.disagree(sorted) && sorted.length < 3
      ? undefined
      : sorted[Math.floor((sorted.length - 1) / 2)];
  }

  broke(studied: Case): boolean {
    const trial = this.verdictOf(studied);
    return !!trial && this.outcomeOf(trial) === 'broke';
  }

  record(studied: Case, trial: Trial | undefined): void {
    const { target, faults, trials } = studied;
    if (trial && (!target || faultsMet(trial).length === faults.length))
      trials.push(trial);
    else studied.misses++;
  }

  /** The cases to send now, once each: a repeat in the same round could share its bad luck. None means that the route is done. */
  next(): Case[] {
    if (this.problem) return [];
    if (!this.settings.replay) this.discover();
    else if (this.edges.size === 0) this.planReplay();
    const wanted = (cases: Case[]): Case[] =>
      cases.filter(each => this.needsRequest(each));
    const open = wanted(this.cases);
    const isQuick = ({ faults }: Case): boolean =>
      !faults.some(({ kind }) => holdsCalls(kind));
    return open.some(isQuick) || this.settings.replay
      ? open
      : [...open, ...wanted(this.planGroups())];
  }

  /** Whether it is to be sent with no other case beside it, since a busy caller's burst can look like back-off. */
  needsQuiet({ target, trials }: Case): boolean {
    if (!target || holdsCalls(target.kind) || trials.length !== 2) return false;
    const usual = this.usualFor(this.edges.get(edgeKey(target))!);
    return trials
      .map(trial => retriesOf(target, trial, usual))
      .every(({ own, backOff }) => own >= BURST && backOff !== 'none');
  }

  /** Requests in which an edge had no fault. */
  usualFor({ example }: KnownEdge): Trial[] {
    return [...this.controls.trials, example];
  }

  /** A caller that never waits for a call answers no later under a fault, and so has lost no race. */
  asCallersSawIt(trial: Trial): Trial {
    const { answer, calls } = trial;
    if (answer.durationMs < this.controls.usualMs + TOGETHER_MS) return trial;
    return withRacesLost(trial, service => {
      const last = callsInto(service, trial).at(-1);
      if (last) return last.end === 'answered' ? endOf(last) : undefined;
      const isEntry = (this.request.service ?? service) === service;
      return isEntry ? calls[0].startedAt + answer.durationMs : undefined;
    });
  }

  /** The case that fails a whole edge outright. */
  cutOf({ cases }: KnownEdge): Case | undefined {
    return cases.find(
      ({ target }) => target!.kind === this.cut && !target!.operation,
    );
  }

  private disagree(trials: Trial[]): boolean {
    return new Set(trials.map(trial => this.outcomeOf(trial))).size > 1;
  }

  private needsRequest(studied: Case): boolean {
    const { target, trials, misses } = studied;
    if (misses >= MAX_MISSES) return false;
    if (this.needsQuiet(studied)) return true;
    if (this.disagree(trials)) return trials.length < 3;
    const isSlow = target && holdsCalls(target.kind);
    const isSettledByOne =
      (isSlow || !target) &&
      (trials.length === 0 || !this.isDoubtful(trials[0], target));
    return trials.length < (isSettledByOne ? 1 : 2);
  }

  /** Whether a trial shows a weakness that chance could have made. */
  private isDoubtful(trial: Trial, target?: AppliedFault): boolean {
    const outcome = this.outcomeOf(trial);
    if (!target)
      return (
        outcome === 'broke' && trial.faults.length <= this.settings.maxSetSize
      );
    if (callsUnder(target, trial).some(({ end }) => end === 'outwaited'))
      return false;
    const cut = this.cutOf(this.edges.get(edgeKey(target))!);
    return (
      !!leftEarly(target, this.asCallersSawIt(trial)) ||
      (outcome === 'broke' && !(cut && this.broke(cut)))
    );
  }

  /** Follows the calls that the route makes, with no fault or under those that it survives. */
  private discover(): void {
    const survivals = this.cases
      .flatMap(({ trials }) => trials)
      .filter(trial => this.outcomeOf(trial) !== 'broke')
      .sort((a, b) => a.faults.length - b.faults.length);
    for (const example of [...this.controls.trials, ...survivals])
      for (const call of example.calls) {
        const known = this.edges.get(edgeKey(call));
        // A cache can hide a call from the first controls.
        const wasMistaken = known?.context.length && !example.faults.length;
        if ((!known || wasMistaken) && !call.fault)
          this.planEdge(edgeOf(call), example);
      }
  }

  private planEdge(edge: SweepEdge, example: Trial): void {
    const { faults: kinds, loseWriteReplies } = this.settings;
    const context = faultsMet(example);
    const calls = example.calls.filter(isOn(edge));
    const witnesses = context.length ? [example] : this.controls.trials;
    const operations = [...new Set(calls.map(call => call.operation))];
    const steady = operations
      .filter(operation =>
        witnesses.every(trial =>
          trial.calls.some(
            call => isOn(edge)(call) && call.operation === operation,
          ),
        ),
      )
      .slice(0, MAX_OPERATIONS);
    // Failing the first of several calls can hide what the others would do.
    const aims = [undefined, ...(operations.length > 1 ? steady : [])];
    const targets = aims.flatMap(operation =>
      kinds
        .filter(kind => !operation || kind !== 'delay')
        .filter(
          kind =>
            kind !== 'lost-reply' ||
            loseWriteReplies ||
            calls.some(
              call =>
                call.effect === 'read' &&
                (operation ?? call.operation) === call.operation,
            ),
        )
        .map(kind => ({ ...edge, kind, ...(operation && { operation }) })),
    );
    this.addEdge({ ...edge, context, example }, targets);
  }

  private addEdge(
    edge: Omit<KnownEdge, 'cases'>,
    targets: AppliedFault[],
  ): void {
    this.edges.set(edgeKey(edge), {
      ...edge,
      cases: targets.map(target => ({
        faults: [...edge.context, target],
        target,
        trials: [],
        misses: 0,
      })),
    });
  }

  /** A hang is judged beside the outright failure of the same call. */
  private planReplay(): void {
    const { faults } = this.settings.replay!;
    const target = faults.at(-1)!;
    const edge = edgeOf(target);
    const [example] = this.controls.trials;
    this.addEdge({ ...edge, context: faults.slice(0, -1), example }, [
      target,
      ...(target.kind === 'hang' && this.cut
        ? [{ ...edge, kind: this.cut }]
        : []),
    ]);
  }

  private planGroups(): Case[] {
    const { cut: kind, edges } = this;
    if (!kind) return [];
    const cuts = [...edges.values()].map(edge => this.cutOf(edge)!);
    for (const studied of [...cuts, ...this.groups]) this.note(studied);
    const usable = cuts.filter(
      studied =>
        this.verdictOf(studied) &&
        studied.faults.every(fault => !holdsCalls(fault.kind)),
    );
    const groups = this.sets
      .next(usable.map(({ target }) => edgeKey(target!)))
      .map(keys => ({
        faults: keys.map(key => ({ ...edgeOf(edges.get(key)!), kind })),
        trials: [],
        misses: 0,
      }));
    this.groups.push(...groups);
    return groups;
  }

  private note(studied: Case): void {
    if (this.noted.has(studied) || this.needsRequest(studied)) return;
    this.noted.add(studied);
    const { faults, target } = studied;
    const set = faults.map(edgeKey);
    const trial = this.verdictOf(studied);
    if (!trial) {
      this.sets.note(set, false, set);
      return;
    }
    const called = new Set(trial.calls.map(edgeKey));
    const broke = this.outcomeOf(trial) === 'broke';
    // A fallback that was not needed here is not needed under fewer failures either.
    const spared = set.filter(
      key => !called.has(key) && !this.edges.get(key)!.context.length,
    );
    this.sets.note(set, broke, spared);
    if (!target || broke) return;
    const { example } = this.edges.get(edgeKey(target))!;
    for (const [key, other] of this.edges)
      if (
        other.example === example &&
        !called.has(key) &&
        (other.context.length || this.controls.alwaysCalls(other))
      )
        this.sets.noteHidden(edgeKey(target), key);
  }
}
