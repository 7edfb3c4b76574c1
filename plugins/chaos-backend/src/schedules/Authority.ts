import { AuthService } from '@backstage/backend-plugin-api';
import { InputError, NotAllowedError } from '@backstage/errors';
import { CatalogService } from '@backstage/plugin-catalog-node';
import { Service } from '@faultline/plugin-chaos-common';
import { Access, Caller } from '../access/Access';
import { ScheduleRecord } from './store/ScheduleRecord';

/** Who may keep a team's schedules, and whether a schedule still has the authority that it was saved with. */
export class Authority {
  constructor(
    private readonly options: {
      access: Access;
      catalog: CatalogService;
      auth: AuthService;
    },
  ) {}

  async requireGroup(owner: string): Promise<void> {
    if (!(await this.hasGroup(owner)))
      throw new InputError(`owner: the catalog has no Group ${owner}.`);
  }

  async whyNotMember(
    caller: Caller,
    owner: string,
  ): Promise<string | undefined> {
    const { access } = this.options;
    const denied = await access.whyMayNotSchedule(caller);
    if (denied) return denied;
    const { groups, isAdministrator } = await access.standingOf(caller);
    return isAdministrator || groups.has(owner)
      ? undefined
      : `Only members of ${owner} and Faultline's administrators may change its schedules and blackouts. Anyone may stop a drill.`;
  }

  async requireMember(caller: Caller, owner: string): Promise<void> {
    const reason = await this.whyNotMember(caller, owner);
    if (reason) throw new NotAllowedError(reason);
  }

  /** The caller must be allowed to run and to schedule drills on each service that the schedule may drill. */
  async requireSchedule(
    caller: Caller,
    record: ScheduleRecord,
    services: Service[],
  ): Promise<void> {
    for (const service of services) {
      const denied = await this.options.access.whyMayNotSchedule(
        caller,
        service,
      );
      if (denied) throw new NotAllowedError(`${service.id}: ${denied}`);
    }
    // What would pause it at its first slot is refused now.
    const lapse = await this.whyLapsed(
      record,
      record.entityRef ? services : services.slice(0, 1),
    );
    if (lapse) throw new NotAllowedError(lapse);
  }

  /** Asks the catalog and the configuration. No permission policy can be asked for somebody who is not there. */
  async whyLapsed(
    {
      definition: { owner },
      authorisedBy,
      entityRef,
      serviceOwner,
    }: ScheduleRecord,
    targets: Service[] = [],
  ): Promise<string | undefined> {
    const { access } = this.options;
    if (!(await this.hasGroup(owner)))
      return `The catalog no longer has ${owner}.`;
    const { groups, isAdministrator } = await access.standingOfName(
      authorisedBy,
    );
    if (!isAdministrator && !groups.has(owner))
      return `The catalog does not list ${authorisedBy}, on whose authority the schedule fires, as a member of ${owner}.`;
    const [service] = targets;
    if (!service) return undefined;
    if (entityRef && service.owner !== serviceOwner)
      return `The owner of ${service.id} has changed from ${
        serviceOwner ?? 'nobody'
      } to ${service.owner ?? 'nobody'}.`;
    const owners = await access.withAncestors([owner]);
    const stranger = targets.find(each =>
      each.owner ? !owners.has(each.owner) : !isAdministrator,
    );
    if (!stranger) return undefined;
    return stranger.owner
      ? `${stranger.id} belongs to ${stranger.owner}, so a schedule of ${owner} cannot drill it.`
      : `${stranger.id} has no owner, and ${authorisedBy} is not an administrator.`;
  }

  private async hasGroup(owner: string): Promise<boolean> {
    const { catalog, auth } = this.options;
    return !!(await catalog.getEntityByRef(owner, {
      credentials: await auth.getOwnServiceCredentials(),
    }));
  }
}
