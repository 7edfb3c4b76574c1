import { Config } from '@backstage/config';
import { Deployment } from '@faultline/plugin-chaos-common';
import { Peer } from '@faultline/plugin-chaos-node';
import { z } from 'zod';
import { HttpClient } from '../http';
import { escapeRegex, readLabelValues, ServiceLabels } from '../prometheus';

/** How the comment of each of our silences begins. */
export const SILENCE_COMMENT = 'Faultline drill';

const createdSchema = z.object({ silenceID: z.string().regex(/^[\w-]+$/) });

/** Keeps a drill from paging anyone. Its silences end by themselves, so a crash leaves none behind. */
export class AlertmanagerSilences {
  static fromConfig(config: Config): AlertmanagerSilences {
    return new AlertmanagerSilences(
      HttpClient.fromConfig(config, { service: 'Alertmanager' }),
      ServiceLabels.fromConfig(config),
      readLabelValues(config),
    );
  }

  private constructor(
    private readonly http: HttpClient,
    private readonly labels: ServiceLabels,
    private readonly matchers: Record<string, string>,
  ) {}

  /** Gives the id for `lift`. If it throws, it has lifted what it knows that it set. */
  async silence(
    request: {
      drillId: string;
      services: Required<Peer>[];
      endsAt: Date;
      createdBy: string;
    },
    signal: AbortSignal,
  ): Promise<string> {
    const deployments = request.services.map(peer => peer.deployment);
    const ids: string[] = [];
    try {
      // One silence over all names and all namespaces would also cover namesakes outside the reach.
      for (const namespace of new Set(
        deployments.map(each => each.namespace),
      )) {
        const reply = await this.http.json('/api/v2/silences', {
          json: {
            matchers: this.matchersFor(
              deployments.filter(each => each.namespace === namespace),
            ),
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

  /** Harmless when repeated, and after the silence has ended. */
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

  private matchersFor(deployments: Deployment[]): object[] {
    const { service, namespace } = this.labels.names;
    const names = deployments.map(each =>
      escapeRegex(this.labels.serviceValue(each)),
    );
    const exact = {
      ...this.matchers,
      ...(namespace && { [namespace]: deployments[0].namespace }),
    };
    return [
      { name: service, value: names.join('|'), isRegex: true },
      ...Object.entries(exact).map(([name, value]) => ({
        name,
        value,
        isRegex: false,
      })),
    ];
  }
}
