import { InputError, NotFoundError } from '@backstage/errors';
import { Graph, RankingModel } from '@faultline/plugin-chaos-common';
import { Access } from '../access/Access';
import { Handlers } from '../api/Handlers';
import { gapPage } from '../topology/gapPage';
import { graphOf } from './graphOf';
import { UPLOAD } from '../topology/Source';
import { rankingPage } from './rankingPage';
import { RankingService } from './RankingService';
import { serviceRanking } from './serviceRanking';

export type RankingAccess = Pick<Access, 'asAdministrator'>;

export function rankingHandlers(
  ranking: RankingService,
  {
    access,
    liveDrills,
  }: { access: RankingAccess; liveDrills(): Promise<Graph['drills']> },
  defaultModel: RankingModel,
): Handlers<'ranking'> {
  return {
    async getRanking({ query }) {
      const view = await ranking.view();
      const ranked = await view.ranking(query.model ?? defaultModel);
      return { ...rankingPage(ranked, query), rankedAt: view.rankedAt };
    },
    async getServiceRanking({ query: { model, entityRef: ref, service } }) {
      if (!ref === !service)
        throw new InputError('Give either entityRef or service');
      const view = await (ref ? ranking.viewWith(ref) : ranking.view());
      const found = ref ? view.serviceOf(ref) : view.services.get(service!);
      if (!found) {
        throw new NotFoundError(
          ref
            ? `The catalog has no Component or Resource ${ref}`
            : `No service has the id ${service}`,
        );
      }
      const ranked = await view.ranking(model ?? defaultModel);
      return serviceRanking(view, ranked, found.id);
    },
    async getGraph({ query }) {
      const view = await ranking.view();
      const ranked = await view.ranking(query.model ?? defaultModel);
      return { ...graphOf(view, ranked, query), drills: await liveDrills() };
    },
    getGaps: async ({ query }) => gapPage((await ranking.view()).gaps, query),
    getSources: async () => ({ items: await ranking.statuses() }),
    async refreshSources({ caller }) {
      await access.asAdministrator(
        caller,
        'topology-refresh',
        {},
        ranking.refresh,
      );
      return { items: await ranking.statuses() };
    },
    async upload({ caller, request, params: file, query }) {
      if (request.readableEnded)
        throw new InputError(
          'Send the file with Content-Type: application/octet-stream',
        );
      const bytes = Number(request.headers['content-length'] ?? 0);
      try {
        return await access.asAdministrator(caller, 'source-upload', file, () =>
          ranking.saveUpload({ ...file, ...query, bytes }, request),
        );
      } finally {
        // A browser reads a refusal only once it has sent the whole file.
        request.resume();
      }
    },
    removeUpload: ({ caller, params: file }) =>
      access.asAdministrator(caller, 'source-remove', file, () =>
        ranking.removeUpload({ ...file, type: UPLOAD }),
      ),
  };
}
