import { Clock, within } from '@faultline/connectors';
import { messageOf } from './messageOf';

const READ_TIMEOUT_MS = 8000;
const MAX_HELD_MS = 5000;

/** Reads one source, one call at a time, so that a slow one holds up no other. */
export class Poller<T> {
  /** Why the last read failed. */
  error?: string;
  private last?: { value: T; at: number };
  private reading?: Promise<void>;

  constructor(
    private readonly clock: Clock,
    private readonly read: (signal: AbortSignal) => Promise<T>,
    private readonly signal?: AbortSignal,
  ) {}

  /** Never rejects. */
  refresh(): Promise<void> {
    this.reading ??= within(this.clock, READ_TIMEOUT_MS, this.read, this.signal)
      .then(
        value => {
          this.last = { value, at: this.clock.now() };
          this.error = undefined;
        },
        error => {
          this.last = undefined;
          this.error = messageOf(error);
        },
      )
      .finally(() => (this.reading = undefined));
    return this.reading;
  }

  /** The last answer, unless a read has failed since or it has grown old. */
  latest(): { value: T; heldSeconds: number } | undefined {
    const heldMs = this.clock.now() - (this.last?.at ?? 0);
    return this.last && heldMs <= MAX_HELD_MS
      ? { value: this.last.value, heldSeconds: heldMs / 1000 }
      : undefined;
  }
}
