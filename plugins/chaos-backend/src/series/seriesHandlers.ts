import { Handlers } from '../api/Handlers';
import { SeriesService } from './SeriesService';
import { SeriesStore, shown } from './SeriesStore';

export function seriesHandlers(
  series: SeriesService,
  store: SeriesStore,
): Handlers<'series'> {
  return {
    startSeries: ({ caller, body }) => series.start(caller, body),
    getSeries: async ({ query }) => ({
      items: await store.list(query.entityRef),
    }),
    getOneSeries: async ({ params }) => shown(await store.get(params.id)),
    stopSeries: ({ caller, params, body }) =>
      series.stop(caller, params.id, body.reason),
  };
}
