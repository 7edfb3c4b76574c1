import { ConflictError, InputError } from '@backstage/errors';

const MAX_HOURS = 3;
const ENDED_FAULTS_KEPT = 1000;

/** Faults by id. Each ends at its own deadline, whatever becomes of the backend. */
export class TimedFaults<Fault extends { end(): void }> {
  readonly live = new Map<string, Fault>();
  readonly #expiries = new Map<string, NodeJS.Timeout>();
  /** Also holds ids that were removed before they began, so that a late request starts nothing. */
  readonly #ended = new Map<string, Fault | undefined>();

  /** A repeated request changes nothing. */
  start(id: string, endsAt: number, begin: () => Fault): void {
    if (this.live.has(id)) return;
    if (this.#ended.has(id))
      throw new ConflictError(`The fault ${id} has ended. Use a new id.`);
    const lifeMs = endsAt - Date.now();
    if (!(lifeMs > 0 && lifeMs <= MAX_HOURS * 3_600_000))
      throw new InputError(`deadline must be in the next ${MAX_HOURS} hours.`);
    this.live.set(id, begin());
    this.#expiries.set(
      id,
      setTimeout(() => this.end(id), lifeMs),
    );
  }

  end(id: string): void {
    if (this.#ended.has(id)) return;
    const fault = this.live.get(id);
    clearTimeout(this.#expiries.get(id));
    this.#expiries.delete(id);
    this.live.delete(id);
    fault?.end();
    this.#ended.set(id, fault);
    if (this.#ended.size > ENDED_FAULTS_KEPT)
      this.#ended.delete(this.#ended.keys().next().value!);
  }

  endAll(): void {
    for (const id of this.live.keys()) this.end(id);
  }

  /** Live or lately ended. */
  get(id: string): Fault | undefined {
    return this.live.get(id) ?? this.#ended.get(id);
  }
}
