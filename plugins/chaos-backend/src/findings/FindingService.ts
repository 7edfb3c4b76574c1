import { parseEntityRef } from '@backstage/catalog-model';
import { InputError } from '@backstage/errors';
import { Clock, isoNow } from '@faultline/connectors';
import { issueUrlOf } from '@faultline/core';
import {
  AcceptRequest,
  DrillReport,
  Finding,
  FindingList,
  MAX_ACCEPTED_DAYS,
  Topology,
} from '@faultline/plugin-chaos-common';
import { Access, Caller } from '../access/Access';
import { Audit } from '../access/Audit';
import { DrillService } from '../drills/DrillService';
import { ExperimentService } from '../experiments/ExperimentService';
import { FindingFilter, FindingStore } from './FindingStore';

const DAY_MS = 86_400_000;

interface FindingServiceOptions {
  clock: Clock;
  findings: FindingStore;
  drills: DrillService;
  experiments: ExperimentService;
  access: Access;
  audit: Audit;
  /** The portal's address, for the link in an issue. */
  appUrl: string;
  topology(): Promise<Topology>;
}

/** What people do with findings. Whoever may start a service's drills may accept its findings. */
export class FindingService {
  constructor(private readonly options: FindingServiceOptions) {}

  async list(filter: FindingFilter): Promise<FindingList> {
    const { findings, topology, appUrl } = this.options;
    const list = await findings.list(filter);
    const annotations = new Map(
      (await topology()).services.map(service => [
        service.entityRef,
        service.annotations,
      ]),
    );
    const items = list.items.map(finding => {
      const { kind, namespace, name } = parseEntityRef(finding.entityRef);
      const link = `${appUrl}/catalog/${namespace}/${kind}/${name}/chaos${
        finding.drill ? `/drills/${finding.drill.id}` : ''
      }`;
      return {
        ...finding,
        issueUrl: issueUrlOf(
          finding,
          annotations.get(finding.entityRef) ?? {},
          link,
        ),
      };
    });
    return { ...list, items };
  }

  async rerun(caller: Caller, id: string): Promise<DrillReport> {
    const { drill, title } = await this.options.findings.get(id);
    if (!drill)
      throw new InputError(
        'A static check found this, so there is no drill to rerun. It closes by itself once the workload is changed.',
      );
    return this.options.drills.start(caller, {
      experiment: drill.experiment,
      reason: `To check the finding: ${title}`,
    });
  }

  accept(
    caller: Caller,
    id: string,
    { until, reason }: AcceptRequest,
  ): Promise<Finding> {
    const { clock, findings } = this.options;
    return this.asOwner(
      caller,
      id,
      { eventId: 'finding-accept', until, reason },
      async () => {
        const [first, last] = [0, MAX_ACCEPTED_DAYS].map(days =>
          new Date(clock.now() + days * DAY_MS).toISOString().slice(0, 10),
        );
        if (until < first || until > last)
          throw new InputError(
            `until: must be a date from ${first} to ${last}.`,
          );
        return findings.setAcceptance(id, {
          by: caller.name,
          at: isoNow(clock),
          until,
          reason,
        });
      },
    );
  }

  reopen(caller: Caller, id: string): Promise<Finding> {
    return this.asOwner(caller, id, { eventId: 'finding-reopen' }, () =>
      this.options.findings.setAcceptance(id, null),
    );
  }

  private async asOwner(
    caller: Caller,
    findingId: string,
    { eventId, ...meta }: { eventId: string } & Partial<AcceptRequest>,
    action: () => Promise<Finding>,
  ): Promise<Finding> {
    const { findings, experiments, access, audit } = this.options;
    const { entityRef, title } = await findings.get(findingId);
    return audit.around(
      {
        eventId,
        request: caller.request,
        meta: { ...meta, by: caller.name, findingId, entityRef, title },
      },
      async () => {
        // An administrator may also put aside the finding of an entity that has left the catalog.
        if (!(await access.mayAdminister(caller)))
          await access.requireRun(
            caller,
            await experiments.serviceByRef(entityRef),
          );
        return action();
      },
    );
  }
}
