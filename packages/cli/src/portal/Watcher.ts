import { HttpError } from '@faultline/connectors';
import { setTimeout as sleep } from 'node:timers/promises';
import { Terminal } from '../Terminal';

const POLL_MS = 1000;
/** Long enough for a portal to restart, after which it cleans the drill up. */
const PATIENCE_MS = 120_000;
/** Under `npm run`, one Ctrl-C arrives twice: from the terminal and from npm. */
const SAME_KEYPRESS_MS = 1000;

interface Watched<Run> {
  noun: string;
  read(id: string): Promise<Run>;
  stop(id: string, reason: string): Promise<Run>;
  isDone(run: Run): boolean;
  /** Lines of progress. Of those with the same key, only the first is told. */
  newsOf(run: Run): Record<string, string>;
  whereToLook(run: Run): string;
}

/** Follows what runs in the portal to its end, and stops it at Ctrl-C. */
export class Watcher<Run extends { id: string }> {
  private interruptedAt: number | undefined;
  private stopSent = false;
  private leaving = false;
  private wake = new AbortController();

  constructor(
    private readonly terminal: Terminal,
    private readonly watched: Watched<Run>,
  ) {}

  /** Call this before it starts, so that no Ctrl-C can leave it running. */
  stopOnInterrupt(): void {
    this.terminal.streams.onInterrupt(() => {
      if (this.interruptedAt === undefined) {
        this.interruptedAt = Date.now();
        this.terminal.progress(
          `Stopping the ${this.watched.noun}. Press Ctrl-C again to leave before its cleanup is confirmed.`,
        );
      }
      this.leaving = Date.now() - this.interruptedAt > SAME_KEYPRESS_MS;
      this.wake.abort();
    });
  }

  async untilDone(first: Run): Promise<Run> {
    const { noun, isDone, newsOf, whereToLook } = this.watched;
    const told = new Set<string>();
    let run = first;
    let answeredAt = Date.now();
    for (;;) {
      for (const [key, line] of Object.entries(newsOf(run))) {
        if (!told.has(key)) this.terminal.progress(line);
        told.add(key);
      }
      if (isDone(run) || (this.leaving && this.stopSent)) return run;
      await sleep(POLL_MS, undefined, this.wake).catch(() => {});
      this.wake = new AbortController();
      try {
        run = await this.next(run.id);
        answeredAt = Date.now();
      } catch (error) {
        const { message } = error as Error;
        if (
          !(error instanceof HttpError) ||
          this.leaving ||
          Date.now() - answeredAt > PATIENCE_MS
        ) {
          throw new Error(
            `${message} The ${noun} may still be running: see ${whereToLook(
              run,
            )}.`,
          );
        }
        this.terminal.warn([message]);
      }
    }
  }

  private async next(id: string): Promise<Run> {
    if (this.interruptedAt === undefined || this.stopSent)
      return this.watched.read(id);
    const run = await this.watched.stop(
      id,
      'The command line was interrupted.',
    );
    this.stopSent = true;
    return run;
  }
}
