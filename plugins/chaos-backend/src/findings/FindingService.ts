import { InputError } from '@backstage/errors';
import { Clock, isoNow } from '@faultline/connectors';
import { issueUrlOf } from '@faultline/core';
import {
  AcceptRequest,
  DrillReport,
  Finding,
  FindingList,
  findingQuerySchema,
  MAX_ACCEPTED_DAYS,
  Service,
  Topology,
} from '@faultline/plugin-chaos-common';
import { z } from 'zod';
import { Access, Caller } from '../access/Access';
import { Audit } from '../access/Audit';
import { DrillService } from '../drills/DrillService';
import { ExperimentService } from '../experiments/ExperimentService';
import { chaosTabPath } from '../notifications/paths';
import { Teams } from '../ranking/Teams';
import { FindingStore } from './FindingStore';

const DAY_MS = 86_400_000;

interface FindingServiceOptions {
  clock: Clock;
  findings: FindingStore;
  drills: DrillService;
  experiments: ExperimentService;
  teams: Teams;
  access: Access;
  audit: Audit;
  /** The portal's address, for the link in an issue. */
  appUrl: string;
  topology(): Promise<Topology>;
}

/** What people do with findings. Whoever may start a service's drills may accept its findings. */
export class FindingService {
  constructor(private readonly options: FindingServiceOptions) {}

  async list(
    caller: Caller,
    { entityRef, owner, team, ...page }: z.infer<typeof findingQuerySchema>,
  ): Promise<FindingList> {
    const { findings, teams, topology, appUrl } = this.options;
    const { services } = await topology();
    const byId = new Map(services.map(each => [each.id, each]));
    const byRef = new Map(services.map(each => [each.entityRef, each]));
    const entity = entityRef
      ? { entityRef, service: byRef.get(entityRef)?.id }
      : undefined;
    const ofOwner = owner
      ? {
          groups: [owner],
          services: services.filter(each => each.owner === owner),
        }
      : undefined;
    const ofTeam = team ? await teams.get(team) : ofOwner;
    const list = await findings.list({ ...page, entity, team: ofTeam });
    const askedFor = new Set([
      entity?.service,
      ...(ofTeam?.services ?? []).map(({ id }) => id),
    ]);
    const refusals = await this.refusals(caller, list.items, byRef);

    const items = list.items.map(finding => {
      const callers = finding.callers?.map(({ service }) => ({
        service,
        entityRef: byId.get(service)?.entityRef,
        owner: byId.get(service)?.owner,
      }));
      const link = `${appUrl}${chaosTabPath(finding.entityRef)}${
        finding.drill ? `/drills/${finding.drill.id}` : ''
      }`;
      // The issue goes to where the fix must be made, and to the reader's own tracker first.
      const failed =
        callers?.flatMap(({ service }) => byId.get(service) ?? []) ?? [];
      const tracked = [
        ...failed.filter(({ id }) => askedFor.has(id)),
        ...failed,
        byRef.get(finding.entityRef),
      ];
      return {
        ...finding,
        callers,
        forbidden: refusals.get(finding.entityRef),
        issueUrl: tracked
          .map(each => issueUrlOf(finding, each?.annotations ?? {}, link))
          .find(Boolean),
      };
    });
    const owners = await findings.owners(
      { entity, status: page.status },
      service => byId.get(service)?.owner,
    );
    return { ...list, items, owners };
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

  /** By entity, why the caller may not act on its findings. The list stays readable while the catalog is down. */
  private async refusals(
    caller: Caller,
    listed: Finding[],
    services: Map<string | undefined, Service>,
  ): Promise<Map<string, string | undefined>> {
    const { access } = this.options;
    if (
      listed.length === 0 ||
      (await access.mayAdminister(caller).catch(() => true))
    )
      return new Map();
    return new Map(
      await Promise.all(
        [...new Set(listed.map(({ entityRef }) => entityRef))].map(
          async ref => {
            const service = services.get(ref);
            const refusal = service
              ? await access
                  .whyMayNotRun(caller, service)
                  .catch(() => undefined)
              : `${ref} has left the catalog, so only Faultline's administrators may accept its findings.`;
            return [ref, refusal] as const;
          },
        ),
      ),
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
