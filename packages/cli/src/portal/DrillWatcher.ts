import { HttpError } from '@faultline/connectors';
import { DrillReport } from '@faultline/plugin-chaos-common';
import { setTimeout as sleep } from 'node:timers/promises';
import { Terminal } from '../Terminal';
import { PortalClient } from './PortalClient';

const POLL_MS = 1000;
/** Long enough for a portal to restart, after which it cleans the drill up. */
const PATIENCE_MS = 120_000;
/** Under `npm run`, one Ctrl-C arrives twice: from the terminal and from npm. */
const SAME_KEYPRESS_MS = 1000;

/** Follows a drill to its end, and tells each stage. */
export class DrillWatcher {
  private interruptedAt: number | undefined;
  private stopSent = false;
  private leaving = false;
  private wake = new AbortController();

  constructor(
    private readonly portal: PortalClient,
    private readonly terminal: Terminal,
  ) {}

  /** Call this before the drill starts, so that no Ctrl-C can leave it running. */
  stopOnInterrupt(): void {
    this.terminal.streams.onInterrupt(() => {
      if (this.interruptedAt === undefined) {
        this.interruptedAt = Date.now();
        this.terminal.progress(
          'Stopping the drill. Press Ctrl-C again to leave before its cleanup is confirmed.',
        );
      }
      this.leaving = Date.now() - this.interruptedAt > SAME_KEYPRESS_MS;
      this.wake.abort();
    });
  }

  async untilDone(first: DrillReport): Promise<DrillReport> {
    let report = first;
    let toldStage: string | undefined;
    let answeredAt = Date.now();
    while (report.stage !== 'done' && !(this.leaving && this.stopSent)) {
      if (report.stage !== toldStage)
        this.terminal.progress(`[${report.stage}] ${report.summary}`);
      toldStage = report.stage;
      await sleep(POLL_MS, undefined, this.wake).catch(() => {});
      this.wake = new AbortController();
      try {
        report = await this.next(report.id);
        answeredAt = Date.now();
      } catch (error) {
        const { message } = error as Error;
        if (
          !(error instanceof HttpError) ||
          this.leaving ||
          Date.now() - answeredAt > PATIENCE_MS
        ) {
          throw new Error(
            `${message} The drill may still be running: see "faultline drill report ${report.id}".`,
          );
        }
        this.terminal.warn([message]);
      }
    }
    return report;
  }

  private async next(id: string): Promise<DrillReport> {
    if (this.interruptedAt === undefined || this.stopSent)
      return this.portal.call('getDrill', id);
    const report = await this.portal.call('stopDrill', id, {
      reason: 'The command line was interrupted.',
    });
    this.stopSent = true;
    return report;
  }
}
