import { Config } from '@backstage/config';
import { SilencePreview } from '@faultline/plugin-chaos-common';
import { Peer, SilenceRequest, Silences } from '@faultline/plugin-chaos-node';
import { z } from 'zod';
import { HttpClient } from '../../http/HttpClient';
import { AlertSurvey } from './survey/AlertSurvey';

/** How the comment of each of our silences begins. */
export const SILENCE_COMMENT = 'Faultline drill';

const PROBE_TIMEOUT_MS = 5000;

const createdSchema = z.object({ silenceID: z.string().regex(/^[\w-]+$/) });

/** Keeps a drill from paging anyone. Its silences end by themselves, so a crash leaves none behind. */
export class AlertmanagerSilences implements Silences {
  /** `prometheus` is the section of the server that evaluates the alert rules. */
  static fromConfig(
    alertmanager: Config,
    prometheus?: Config,
  ): AlertmanagerSilences {
    return new AlertmanagerSilences(
      HttpClient.fromConfig(alertmanager, { service: 'Alertmanager' }),
      new AlertSurvey({ alertmanager, prometheus }),
      prometheus !== undefined,
    );
  }

  private constructor(
    private readonly http: HttpClient,
    private readonly survey: AlertSurvey,
    private readonly hasRules: boolean,
  ) {}

  async preview(
    services: Required<Peer>[],
    signal: AbortSignal,
  ): Promise<SilencePreview> {
    const [{ preview }, failure] = await Promise.all([
      this.survey.plan(
        services.map(peer => peer.deployment),
        signal,
      ),
      this.whyUnusable(signal),
    ]);
    if (failure)
      return {
        ...preview,
        silenced: [],
        paging: [...preview.silenced, ...preview.paging],
        silences: [],
        doubts: [],
        failure,
      };
    if (!this.hasRules)
      preview.doubts.push(
        "The alert rules are not known, so alerts with other labels may page. Give the Prometheus that evaluates them under the environment's rules.",
      );
    return preview;
  }

  async silence(request: SilenceRequest, signal: AbortSignal): Promise<string> {
    const { silences, preview } = await this.survey.plan(
      request.services.map(peer => peer.deployment),
      signal,
    );
    for (const doubt of preview.doubts) request.onDoubt?.(doubt);
    const ids: string[] = [];
    try {
      for (const matchers of silences) {
        const reply = await this.http.json('/api/v2/silences', {
          json: {
            matchers,
            startsAt: new Date().toISOString(),
            endsAt: request.endsAt.toISOString(),
            createdBy: request.createdBy,
            comment: `${SILENCE_COMMENT} ${request.drillId}`,
          },
          signal,
        });
        const id = createdSchema.safeParse(reply).data?.silenceID;
        if (!id) throw this.http.unexpectedReply('names no silence');
        ids.push(id);
      }
    } catch (error) {
      await Promise.allSettled([this.lift(ids.join(','), signal)]);
      throw error;
    }
    return ids.join(',');
  }

  async lift(id: string, signal: AbortSignal): Promise<void> {
    const lifts = id
      .split(',')
      .filter(Boolean)
      .map(each =>
        this.http.send(`/api/v2/silence/${encodeURIComponent(each)}`, {
          method: 'DELETE',
          accept: [404],
          signal,
        }),
      );
    await Promise.all(lifts);
  }

  /** Lists silences with a filter that none has, which changes nothing. */
  private async whyUnusable(signal: AbortSignal): Promise<string | undefined> {
    try {
      const reply = await this.http.json('/api/v2/silences', {
        query: { filter: 'faultline_probe="none"' },
        signal: AbortSignal.any([
          signal,
          AbortSignal.timeout(PROBE_TIMEOUT_MS),
        ]),
      });
      return Array.isArray(reply)
        ? undefined
        : this.http.unexpectedReply('lists no silences').message;
    } catch (error) {
      signal.throwIfAborted();
      return (error as Error).message;
    }
  }
}
