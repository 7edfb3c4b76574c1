import { AuthService } from '@backstage/backend-plugin-api';
import { CatalogService } from '@backstage/plugin-catalog-node';
import { Clock } from '@faultline/connectors';
import { MAX_SUGGESTED, takeInTurns } from '@faultline/core';
import { Service, WorkloadRequest } from '@faultline/plugin-chaos-common';
import { Analysis } from '../platform/Analysis';
import { messageOf } from '../platform/messageOf';
import { ConfiguredEnvironment } from '../environments/ConfiguredEnvironment';
import { readOpenApi } from './readOpenApi';
import { Trial, tryRequests } from './tryRequests';

const MAX_APIS = 5;
const MAX_LOOKED_UP = 100;
const MAX_TRIED = 100;
const KEPT_MS = { whole: 600_000, partial: 15_000 };
const REMEDY =
  'To send load, connect traces, or list requests under workloads.requests in the constraints, with a headerSet if they need a login.';

export interface RequestMix {
  requests: WorkloadRequest[];
  /** Set where nothing tells which of them cross the target. */
  isGuess?: boolean;
  /** The cause and the remedy, where there are no requests. */
  whyNone?: string;
}

interface Api {
  service: Service;
  ref: string;
  definition: string;
}

/** Makes request mixes from the catalog's OpenAPI definitions, of the operations that work as documented. */
export class DocumentedRequests {
  private readonly kept = new Map<
    string,
    { until: number; definition: string; trial: Promise<Trial> }
  >();

  constructor(
    private readonly options: {
      catalog: CatalogService;
      auth: AuthService;
      clock: Clock;
      analysis: Analysis;
    },
  ) {}

  async mixFor(
    services: Service[],
    configured: ConfiguredEnvironment,
  ): Promise<RequestMix> {
    const apis = await this.apisOf(services);
    const trials = await Promise.all(
      apis.map(api => this.trial(api, configured)),
    );
    const requests = trials.flatMap(trial => trial.requests);
    if (requests.length > 0) return { requests, isGuess: true };
    const causes = trials.map(
      ({ whyNone }, index) => `${apis[index].ref} gives none: ${whyNone}`,
    );
    const lacking = apis.length > 0 ? 'trace' : 'trace or OpenAPI definition';
    return {
      requests,
      whyNone: [
        `No ${lacking} shows a request that gets here.`,
        ...causes,
        REMEDY,
      ].join(' '),
    };
  }

  private async apisOf(services: Service[]): Promise<Api[]> {
    const { catalog, auth } = this.options;
    const provided = services
      .flatMap(service =>
        (service.apiRefs ?? []).map(ref => ({ service, ref })),
      )
      .slice(0, MAX_LOOKED_UP);
    if (provided.length === 0) return [];
    const { items } = await catalog.getEntitiesByRefs(
      {
        entityRefs: provided.map(({ ref }) => ref),
        fields: ['spec.type', 'spec.definition'],
      },
      { credentials: await auth.getOwnServiceCredentials() },
    );
    return provided
      .flatMap((api, index) => {
        const { type, definition } = items[index]?.spec ?? {};
        return /^(openapi|swagger)/i.test(String(type)) &&
          typeof definition === 'string'
          ? { ...api, definition }
          : [];
      })
      .slice(0, MAX_APIS);
  }

  /** Kept for a while, so that opening a page again sends the service nothing. */
  private trial(api: Api, configured: ConfiguredEnvironment): Promise<Trial> {
    const { clock } = this.options;
    for (const [key, { until }] of this.kept)
      if (until <= clock.now()) this.kept.delete(key);
    const key = JSON.stringify([
      configured.environment.name,
      api.service.id,
      api.ref,
    ]);
    const known = this.kept.get(key);
    if (known?.definition === api.definition) return known.trial;

    const entry = {
      until: clock.now() + KEPT_MS.whole,
      definition: api.definition,
      trial: this.tryOut(api, configured).then(trial => {
        if (!trial.whole) entry.until = clock.now() + KEPT_MS.partial;
        return trial;
      }),
    };
    this.kept.set(key, entry);
    return entry.trial;
  }

  private async tryOut(
    { service, ref, definition }: Api,
    configured: ConfiguredEnvironment,
  ): Promise<Trial> {
    try {
      const subjects = await this.options.analysis.run(readOpenApi, [
        service.id,
        ref,
        definition,
      ]);
      const trial = await tryRequests(
        takeInTurns(subjects, MAX_TRIED),
        { service, configured },
        this.options.clock,
      );
      const working = subjects.map(subject =>
        subject.filter(request => trial.requests.includes(request)),
      );
      return { ...trial, requests: takeInTurns(working, MAX_SUGGESTED) };
    } catch (error) {
      return { requests: [], whole: false, whyNone: messageOf(error) };
    }
  }
}
