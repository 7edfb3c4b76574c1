import { randomUUID } from 'node:crypto';
import {
  ConflictError,
  NotAllowedError,
  NotFoundError,
} from '@backstage/errors';
import { isoNow } from '@faultline/connectors';
import {
  campaignHeadOf,
  campaignOf,
  CampaignSeries,
  isCampaign,
  servicesOf,
  titleOf,
} from '@faultline/core';
import {
  Campaign,
  CampaignList,
  CampaignPlan,
  CampaignPreview,
  Series,
  Service,
  StartCampaignRequest,
} from '@faultline/plugin-chaos-common';
import { Access, Caller } from '../access/Access';
import { Audit } from '../access/Audit';
import { DrillWorker } from '../drills/DrillWorker';
import { DrillContext } from '../preflight/DrillContext';
import { Teams } from '../ranking/Teams';
import { SeriesDriver } from '../series/SeriesDriver';
import { SeriesRecord, SeriesStore } from '../series/SeriesStore';
import {
  CampaignPlanning,
  planCampaign,
  PlannedCampaign,
} from './planCampaign';

interface CampaignServiceOptions extends CampaignPlanning {
  context: DrillContext;
  store: SeriesStore;
  driver: SeriesDriver;
  worker: DrillWorker;
  teams: Teams;
  access: Access;
  audit: Audit;
}

function told({ name }: Caller, did: string, reason?: string): string {
  return `${name} ${did} the campaign${reason ? ` (${reason})` : ''}.`;
}

/** A campaign is a series over many services. Whoever may drill them all starts and resumes it; anyone pauses and stops it. */
export class CampaignService {
  constructor(private readonly options: CampaignServiceOptions) {}

  async get(id: string): Promise<Campaign> {
    const { series, stopRequest } = await this.read(id);
    return campaignOf(series, stopRequest);
  }

  async list({
    team,
    ...page
  }: {
    team?: string;
    offset: number;
    limit: number;
  }): Promise<CampaignList> {
    const { store, teams } = this.options;
    const { items, total } = await store.campaigns(
      page,
      await teams.serviceIds(team),
    );
    return {
      items: items.flatMap(({ series, stopRequest }) =>
        isCampaign(series) ? campaignHeadOf(series, stopRequest) : [],
      ),
      total,
    };
  }

  async preview(
    caller: Caller,
    request: StartCampaignRequest,
  ): Promise<CampaignPreview> {
    const { title, environment, plan } = await this.plan(request);
    return {
      title,
      environment,
      runs: plan.experiments.map((experiment, index) => ({
        number: index + 1,
        title: titleOf(experiment),
        experiment,
      })),
      skipped: plan.skipped,
      faultSeconds: plan.experiments.reduce(
        (sum, { fault }) => sum + fault.durationSeconds,
        0,
      ),
      forbidden: await this.whyMayNotRun(caller, await this.targetsOf(plan)),
    };
  }

  async start(
    caller: Caller,
    request: StartCampaignRequest,
  ): Promise<Campaign> {
    const { context, store, audit } = this.options;
    const { id } = await audit.around(
      {
        eventId: 'campaign-start',
        request: caller.request,
        meta: { by: caller.name, source: request.source.kind },
      },
      async () => {
        const planned = await this.plan(request);
        const services = await this.requireRun(caller, planned.plan);
        const series: CampaignSeries = {
          ...planned,
          id: randomUUID(),
          state: 'running',
          summary: 'Waiting to queue its first drill.',
          startedBy: caller.name,
          createdAt: isoNow(context.clock),
          endedAt: null,
          steps: [],
        };
        await store.add(
          series,
          Object.fromEntries(
            services.map(service => [service.id, service.owner ?? null]),
          ),
        );
        return series;
      },
      ({ id: campaignId, title, environment, plan }) => ({
        campaignId,
        title,
        environment,
        services: servicesOf(plan),
        runs: plan.experiments.length,
      }),
    );
    return this.advanced(id);
  }

  pause(caller: Caller, id: string, reason?: string): Promise<Campaign> {
    const { access, context } = this.options;
    return this.audited('campaign-pause', caller, id, reason, async () => {
      await access.requireStop(caller);
      await this.amend(id, ({ pause }) => ({
        pause: pause ?? {
          at: isoNow(context.clock),
          message: told(caller, 'paused', reason),
        },
      }));
    });
  }

  resume(caller: Caller, id: string, reason?: string): Promise<Campaign> {
    const { context, driver } = this.options;
    return this.audited('campaign-resume', caller, id, reason, async () => {
      await this.requireRun(caller, (await this.read(id)).series.plan);
      // A pause that has run out must end the campaign first.
      await driver.advance(id);
      await this.amend(id, ({ pause }) =>
        pause ? { pause: undefined, resumedAt: isoNow(context.clock) } : {},
      );
    });
  }

  stop(caller: Caller, id: string, reason?: string): Promise<Campaign> {
    const { access, context, store, worker } = this.options;
    return this.audited('campaign-stop', caller, id, reason, async () => {
      await access.requireStop(caller);
      await this.read(id);
      await store.requestStop(id, {
        kind: 'person',
        by: caller.name,
        at: isoNow(context.clock),
        message: told(caller, 'stopped', reason),
      });
      worker.wake();
    });
  }

  private async audited(
    eventId: string,
    caller: Caller,
    campaignId: string,
    reason: string | undefined,
    action: () => Promise<void>,
  ): Promise<Campaign> {
    await this.options.audit.around(
      {
        eventId,
        request: caller.request,
        meta: { by: caller.name, campaignId, reason },
      },
      action,
    );
    return this.advanced(campaignId);
  }

  /** Tries again if the driver changed it meanwhile. */
  private async amend(
    id: string,
    change: (series: Series) => Partial<Series>,
  ): Promise<void> {
    for (;;) {
      const record = await this.read(id);
      const { series, stopRequest } = record;
      if (series.endedAt || stopRequest)
        throw new ConflictError(
          `"${series.title}" has ended. ${
            stopRequest?.message ?? series.summary
          } Run it again to go on.`,
        );
      if (
        await this.options.store.commit(record, {
          ...series,
          ...change(series),
        })
      )
        return;
    }
  }

  private async advanced(id: string): Promise<Campaign> {
    await this.options.driver.advance(id);
    return this.get(id);
  }

  private async read(
    id: string,
  ): Promise<SeriesRecord & { series: CampaignSeries }> {
    const record = await this.options.store.find(id);
    if (!record || !isCampaign(record.series))
      throw new NotFoundError(
        `There is no campaign ${id}. It may be older than the time for which reports are kept.`,
      );
    return { ...record, series: record.series };
  }

  private async plan({
    title,
    source,
  }: StartCampaignRequest): Promise<PlannedCampaign> {
    const planned = await planCampaign(
      source,
      this.options,
      async id => (await this.read(id)).series,
    );
    return { ...planned, title: title ?? planned.title };
  }

  private targetsOf(plan: CampaignPlan): Promise<Service[]> {
    return Promise.all(
      servicesOf(plan).map(id => this.options.experiments.serviceById(id)),
    );
  }

  private async whyMayNotRun(
    caller: Caller,
    services: Service[],
  ): Promise<string | undefined> {
    for (const service of services) {
      const refusal = await this.options.access.whyMayNotRun(caller, service);
      if (refusal)
        return `A campaign needs someone who may drill each of its services. ${refusal}`;
    }
    return undefined;
  }

  private async requireRun(
    caller: Caller,
    plan: CampaignPlan,
  ): Promise<Service[]> {
    const services = await this.targetsOf(plan);
    const refusal = await this.whyMayNotRun(caller, services);
    if (refusal) throw new NotAllowedError(refusal);
    return services;
  }
}
