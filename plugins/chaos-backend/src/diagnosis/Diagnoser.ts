import { LoggerService } from '@backstage/backend-plugin-api';
import { isoNow } from '@faultline/connectors';
import { DrillStore } from '../drills/store/DrillStore';
import { messageOf } from '../platform/messageOf';
import { DiagnosisContext, DrillDiagnosis } from './DrillDiagnosis';

/** A diagnosis that has waited this long has probably lost its backend. Doing one twice is harmless. */
const ABANDONED_MS = 60_000;

/** Diagnoses each drill that has given up its reach, and so ends it. */
export class Diagnoser {
  private readonly running = new Map<string, Promise<void>>();
  private readonly closing = new AbortController();

  constructor(
    private readonly store: Pick<
      DrillStore,
      'awaitingDiagnosis' | 'diagnosisInput' | 'drill' | 'amend'
    >,
    private readonly context: DiagnosisContext & {
      logger: LoggerService;
      onEnd(): void;
    },
  ) {}

  /** It does not wait, since a trace store that is late must hold up no other drill's diagnosis. */
  start(id: string): void {
    if (this.running.has(id) || this.closing.signal.aborted) return;
    this.running.set(
      id,
      this.diagnose(id)
        .catch(error =>
          this.context.logger.warn(
            `The diagnosis of drill ${id} has to wait: ${messageOf(error)}`,
          ),
        )
        .finally(() => this.running.delete(id)),
    );
  }

  async resumeAbandoned(): Promise<void> {
    const before = new Date(this.context.clock.now() - ABANDONED_MS);
    for (const id of await this.store.awaitingDiagnosis(before)) this.start(id);
  }

  /** What is cut short here is done again by the next backend. */
  async shutDown(): Promise<void> {
    this.closing.abort();
    await Promise.all(this.running.values());
  }

  private async diagnose(id: string): Promise<void> {
    const {
      store,
      context,
      closing: { signal },
    } = this;
    const input = await store.diagnosisInput(id);
    if (!input) return;
    const event = await new DrillDiagnosis(
      await store.drill(id),
      input,
      context,
      signal,
    ).run();
    if (signal.aborted) return;
    await store.amend(id, event, isoNow(context.clock));
    context.onEnd();
  }
}
