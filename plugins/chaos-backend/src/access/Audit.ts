import { AuditorService, LoggerService } from '@backstage/backend-plugin-api';
import { JsonObject } from '@backstage/types';
import { Request } from 'express';
import { messageOf } from '../platform/messageOf';

/** Writes to Backstage's auditor service. */
export class Audit {
  constructor(
    private readonly auditor: AuditorService,
    private readonly logger: LoggerService,
  ) {}

  /** Records an action that somebody asked for, and whether it was done or refused. */
  async around<T>(
    event: { eventId: string; request?: Request; meta: JsonObject },
    action: () => Promise<T>,
    describe?: (result: T) => JsonObject,
  ): Promise<T> {
    const entry = await this.auditor.createEvent({
      ...event,
      severityLevel: 'medium',
    });
    try {
      const result = await action();
      await entry.success({ meta: describe?.(result) });
      return result;
    } catch (error) {
      await entry.fail({ error: error as Error });
      throw error;
    }
  }

  /** Records what has already happened. It never fails, so that it cannot hold up a cleanup. */
  async record(eventId: string, meta: JsonObject): Promise<void> {
    await this.around({ eventId, meta }, async () => {}).catch(error =>
      this.logger.error(
        `The audit event ${eventId} could not be written: ${messageOf(error)}`,
        meta,
      ),
    );
  }
}
