import { randomUUID } from 'node:crypto';
import { isoNow } from '@faultline/connectors';
import {
  Series,
  Service,
  StartSeriesRequest,
  targetsOf,
} from '@faultline/plugin-chaos-common';
import { Caller } from '../access/Access';
import { Audit } from '../access/Audit';
import { DrillWorker } from '../drills/DrillWorker';
import { planSeries, SeriesPlanning } from './planSeries';
import { SeriesDriver } from './SeriesDriver';
import { SeriesStore, shown } from './SeriesStore';

interface SeriesServiceOptions extends SeriesPlanning {
  store: SeriesStore;
  driver: SeriesDriver;
  worker: DrillWorker;
  audit: Audit;
}

/** Starts and stops series on somebody's authority, and audits it. */
export class SeriesService {
  constructor(private readonly options: SeriesServiceOptions) {}

  async start(caller: Caller, request: StartSeriesRequest): Promise<Series> {
    const { context, store, experiments, access, audit } = this.options;
    const { id } = await audit.around(
      {
        eventId: 'series-start',
        request: caller.request,
        meta: { ...request, by: caller.name },
      },
      async () => {
        const service = await experiments.serviceByRef(request.entityRef);
        await access.requireRun(caller, service);
        const joined = await this.sameGateRun(service, request);
        if (joined) return joined;
        const series: Series = {
          ...(await planSeries(caller, service, request, this.options)),
          id: randomUUID(),
          entityRef: service.entityRef!,
          state: 'running',
          summary: 'Waiting to queue its first drill.',
          startedBy: caller.name,
          createdAt: isoNow(context.clock),
          endedAt: null,
          steps: [],
        };
        // A plan has faults only on services of this owner.
        const targets = series.plan.experiments.flatMap(targetsOf);
        await store.add(
          series,
          Object.fromEntries(
            [service.id, ...targets].map(each => [each, service.owner ?? null]),
          ),
        );
        return series;
      },
      series => ({
        seriesId: series.id,
        title: series.title,
        environment: series.environment,
      }),
    );
    return this.advanced(id);
  }

  stop(caller: Caller, seriesId: string, reason?: string): Promise<Series> {
    const { context, store, worker, access, audit } = this.options;
    const by = caller.name;
    return audit.around(
      {
        eventId: 'series-stop',
        request: caller.request,
        meta: { by, reason, seriesId },
      },
      async () => {
        await access.requireStop(caller);
        await store.requestStop(seriesId, {
          kind: 'person',
          by,
          at: isoNow(context.clock),
          message: `${by} stopped the series${reason ? ` (${reason})` : ''}.`,
        });
        worker.wake();
        return this.advanced(seriesId);
      },
    );
  }

  /** A pipeline that asks again, after a lost reply or a restart, follows the run that it began. */
  private async sameGateRun(
    { entityRef }: Service,
    request: StartSeriesRequest,
  ): Promise<Series | undefined> {
    if (request.kind !== 'gate') return undefined;
    return (await this.options.store.list(entityRef)).find(
      ({ plan, state, stopping, environment }) =>
        plan.kind === 'gate' &&
        plan.revision === request.revision &&
        environment === (request.environment ?? environment) &&
        state === 'running' &&
        !stopping,
    );
  }

  private async advanced(id: string): Promise<Series> {
    await this.options.driver.advance(id);
    return shown(await this.options.store.get(id));
  }
}
