import { LoggerService } from '@backstage/backend-plugin-api';
import { MetricsService } from '@backstage/backend-plugin-api/alpha';
import { EventsService } from '@backstage/plugin-events-node';
import {
  NotificationSendOptions,
  NotificationService,
} from '@backstage/plugin-notifications-node';
import { SignalsService } from '@backstage/plugin-signals-node';
import { Clock, within } from '@faultline/connectors';
import {
  CHAOS_SIGNAL_CHANNEL,
  DrillSummary,
  Firing,
  ReachMember,
  withShortNames,
} from '@faultline/plugin-chaos-common';
import { RequestHandler } from 'express';
import { messageOf } from '../platform/messageOf';
import { Gauges, PluginMetrics } from './PluginMetrics';

const DRILL_TOPIC = 'chaos.drill';
const TIMEOUT_MS = 10_000;
/** Changes within this time share one signal, since each has every open page ask again. */
const SIGNAL_DELAY_MS = 1000;

export type Notice = NotificationSendOptions['payload'] & {
  recipients: string[];
};

interface NotifierOptions {
  notifications: NotificationService;
  events: EventsService;
  signals: SignalsService;
  metrics: MetricsService;
  gauges: Gauges;
  clock: Clock;
  logger: LoggerService;
}

/** Tells people, pages, other plugins and monitoring. A failure to tell is logged, and holds nothing up. */
export class Notifier {
  private readonly metrics: PluginMetrics;
  private isSignalPending = false;

  constructor(private readonly options: NotifierOptions) {
    this.metrics = new PluginMetrics(options.metrics, options.gauges);
  }

  /** Signals every change that is asked for over HTTP. A preview is a POST that changes nothing. */
  readonly signalChanges: RequestHandler = (request, response, next) => {
    if (request.method !== 'GET' && !request.path.endsWith('previews'))
      response.on('finish', () => response.statusCode < 400 && this.signal());
    next();
  };

  onStage(summary: DrillSummary, reach: ReachMember[]): void {
    if (summary.stage === 'done') this.metrics.countEnd(summary);
    const eventPayload = {
      ...summary,
      reach: reach.map(({ service, entityRef, owner, role }) => ({
        service,
        entityRef,
        owner,
        role,
      })),
    };
    this.attempt('An event', () =>
      this.options.events.publish({
        topic: DRILL_TOPIC,
        eventPayload,
        metadata: { stage: summary.stage },
      }),
    );
  }

  onFiring(firing: Firing, now: number): void {
    this.metrics.countFiring(firing, now);
    this.signal();
  }

  async notify({ recipients, ...payload }: Notice): Promise<void> {
    this.signal();
    if (recipients.length === 0) return;
    await this.attempt(`The notification "${payload.title}"`, () =>
      this.options.notifications.send({
        recipients: { type: 'entity', entityRef: [...new Set(recipients)] },
        payload: {
          ...payload,
          description:
            payload.description && withShortNames(payload.description),
        },
      }),
    );
  }

  /** It is broadcast, so it says nothing: pages ask again under their reader's own permissions. */
  signal(): void {
    if (this.isSignalPending) return;
    this.isSignalPending = true;
    this.options.clock.after(SIGNAL_DELAY_MS, () => {
      this.isSignalPending = false;
      this.attempt('A signal', () =>
        this.options.signals.publish({
          recipients: { type: 'broadcast' },
          channel: CHAOS_SIGNAL_CHANNEL,
          message: {},
        }),
      );
    });
  }

  private async attempt(
    what: string,
    send: () => Promise<void>,
  ): Promise<void> {
    const { clock, logger } = this.options;
    await within(clock, TIMEOUT_MS, send).catch(error =>
      logger.warn(`${what} could not be sent: ${messageOf(error)}`),
    );
  }
}
