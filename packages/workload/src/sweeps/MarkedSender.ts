import { partsOf, RouteStudy, Trial } from '@faultline/core';
import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { SweepOptions } from './SweepOptions';

/** Beyond the sweep's patience, so that a caller who waits is let go by the proxy and not by us. */
const TIMEOUT_MARGIN_MS = 2000;

export const newMark = (): string => randomBytes(16).toString('hex');

export interface Sent extends Pick<Trial, 'traceId' | 'answer'> {
  study: RouteStudy;
  parts: Set<string>;
  /** False where a sign-in or an earlier step of its journey failed. */
  wasSent: boolean;
  /** By `performance.now`. */
  endedAt: number;
}

/** Sends marked requests, no faster than allowed. */
export class MarkedSender {
  private nextAt = 0;

  constructor(
    private readonly options: Pick<
      SweepOptions,
      'routes' | 'sender' | 'settings' | 'maxRps'
    >,
  ) {}

  async send(
    study: RouteStudy,
    traceId: string,
    signal: AbortSignal,
  ): Promise<Sent> {
    const { routes, sender, settings, maxRps } = this.options;
    const waitMs = this.nextAt - performance.now();
    this.nextAt = Math.max(this.nextAt, performance.now()) + 1000 / maxRps;
    if (waitMs > 0) await sleep(waitMs, undefined, { signal });
    const { ok, cause, status, body, failure, durationMs } = await sender.send(
      routes.indexOf(study.request),
      {
        headers: { traceparent: `00-${traceId}-${newMark().slice(16)}-01` },
        timeoutMs: Math.ceil(
          settings.patienceSeconds * 1000 +
            2 * study.controls.usualMs +
            TIMEOUT_MARGIN_MS,
        ),
        signal,
      },
    );
    const said = cause ?? (status ? `HTTP ${status}` : 'an answer');
    return {
      study,
      traceId,
      answer: { ok, said, durationMs },
      parts: partsOf(body),
      wasSent: failure !== 'unsent',
      endedAt: performance.now(),
    };
  }
}
