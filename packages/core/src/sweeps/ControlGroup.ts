import { SweepEdge, TracedCall } from '@faultline/plugin-chaos-common';
import { largest } from '../math/numbers';
import { Answer, edgeKey, hasFailed, isOn, Trial } from './Trial';

/** A request without faults is too slow at this multiple of the usual time, and this much more. */
const SLOW = { factor: 3, plusMs: 1000 };
const KEPT = 8;

/** What a route does under no fault. */
export class ControlGroup {
  /** The first, and those that showed a new edge. */
  readonly trials: Trial[] = [];
  /** The longest that it took while the sweep was learning it. */
  usualMs = 0;
  private parts?: Set<string>;
  private everyTime?: Set<string>;
  private readonly seen = new Set<string>();

  /** The parts of the body that every control has had, and that these lack. */
  lackedBy(parts: Set<string>): string[] {
    return [...(this.parts ?? [])].filter(part => !parts.has(part));
  }

  /** What a trial lost, by all the controls so far: a part that one of them lacked merely varies. */
  lostIn({ lacks }: Trial): string[] {
    return lacks.filter(part => this.parts?.has(part));
  }

  learn(trial: Trial, parts: Set<string>): void {
    this.usualMs = Math.max(this.usualMs, trial.answer.durationMs);
    this.add({ ...trial, lacks: this.lackedBy(parts) });
    this.parts ??= parts;
  }

  add(trial: Trial): void {
    for (const part of trial.lacks) this.parts?.delete(part);
    const edges = new Set(trial.calls.map(edgeKey));
    this.everyTime = new Set(
      [...(this.everyTime ?? edges)].filter(edge => edges.has(edge)),
    );
    const showsMore = [...edges].some(edge => !this.seen.has(edge));
    edges.forEach(edge => this.seen.add(edge));
    if (showsMore || this.trials.length < KEPT) this.trials.push(trial);
  }

  alwaysCalls(edge: SweepEdge): boolean {
    return !!this.everyTime?.has(edgeKey(edge));
  }

  /** The most calls of this sort that one request has made. */
  most(isOfSort: (call: TracedCall) => boolean): number {
    return largest(
      this.trials.map(({ calls }) => calls.filter(isOfSort).length),
    );
  }

  isHealthy({ ok, durationMs }: Answer): boolean {
    return ok && durationMs <= SLOW.factor * this.usualMs + SLOW.plusMs;
  }

  /** A call that always works, and that failed here although nothing faulted it. */
  failureIn({ calls }: Trial): TracedCall | undefined {
    return calls.find(
      call => hasFailed(call) && call.end !== 'open' && this.isReliable(call),
    );
  }

  /** Whether its body lost something for want of a call, as behind an open circuit breaker. */
  wasShortChanged(trial: Trial): boolean {
    const good = trial.calls.filter(call => !hasFailed(call));
    return (
      this.lostIn(trial).length > 0 &&
      this.trials[0].calls.some(
        call => this.isReliable(call) && !good.some(isOn(call)),
      )
    );
  }

  private isReliable(edge: SweepEdge): boolean {
    return (
      this.alwaysCalls(edge) &&
      this.most(call => isOn(edge)(call) && hasFailed(call)) === 0
    );
  }
}
