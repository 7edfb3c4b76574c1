import {
  AuthService,
  BackstageCredentials,
  HttpAuthService,
  PermissionsService,
  UserInfoService,
} from '@backstage/backend-plugin-api';
import {
  RELATION_CHILD_OF,
  RELATION_MEMBER_OF,
  RELATION_PARENT_OF,
} from '@backstage/catalog-model';
import { NotAllowedError } from '@backstage/errors';
import { CatalogService } from '@backstage/plugin-catalog-node';
import {
  AuthorizePermissionRequest,
  AuthorizeResult,
} from '@backstage/plugin-permission-common';
import { JsonObject } from '@backstage/types';
import {
  chaosAdministerPermission,
  chaosReadPermission,
  chaosRunPermission,
  chaosSchedulePermission,
  chaosStopPermission,
  Service,
} from '@faultline/plugin-chaos-common';
import { Request } from 'express';
import { Settings } from '../platform/readSettings';
import { Audit } from './Audit';
import { ask } from './ask';
import { groupRef } from '../platform/groupRef';

export interface Caller {
  /** A user's entity reference, or a service principal's subject. */
  name: string;
  credentials: BackstageCredentials;
  /** Where the call came over HTTP, for the audit log. */
  request?: Request;
}

export interface Standing {
  /** With their ancestors. */
  groups: Set<string>;
  isAdministrator: boolean;
}

interface AccessOptions {
  auth: AuthService;
  httpAuth: HttpAuthService;
  userInfo: UserInfoService;
  permissions: PermissionsService;
  catalog: CatalogService;
  audit: Audit;
  settings: Pick<Settings, 'administrators' | 'servicePrincipals'>;
}

/** Who may do what. A permission policy can only narrow these rules, so they hold under allow-all too. */
export class Access {
  constructor(private readonly options: AccessOptions) {}

  async callerOf(request: Request): Promise<Caller> {
    return {
      ...this.callerWith(
        await this.options.httpAuth.credentials(request, {
          allow: ['user', 'service'],
        }),
      ),
      request,
    };
  }

  callerWith(credentials: BackstageCredentials): Caller {
    const { auth } = this.options;
    if (auth.isPrincipal(credentials, 'user'))
      return { name: credentials.principal.userEntityRef, credentials };
    if (auth.isPrincipal(credentials, 'service'))
      return { name: credentials.principal.subject, credentials };
    throw new NotAllowedError('Sign in to use Faultline.');
  }

  /** The plugin `openTo` needs no entry in the configuration. */
  async requireRead(request: Request, openTo?: string): Promise<Caller> {
    const caller = await this.callerOf(request);
    const isAdmitted =
      caller.name === openTo &&
      this.options.auth.isPrincipal(caller.credentials, 'service');
    return isAdmitted ? caller : this.asReader(caller);
  }

  async asReader(caller: Caller): Promise<Caller> {
    refuseIf(await this.whyDenied(caller, { permission: chaosReadPermission }));
    return caller;
  }

  /** Asks nothing of the catalog, so that a drill can be stopped while that is down. */
  async requireStop(caller: Caller): Promise<void> {
    refuseIf(await this.whyDenied(caller, { permission: chaosStopPermission }));
  }

  async requireRun(caller: Caller, service: Service): Promise<void> {
    refuseIf(await this.whyMayNotRun(caller, service));
  }

  async whyMayNotRun(
    caller: Caller,
    service: Service,
  ): Promise<string | undefined> {
    const denied = await this.whyDenied(caller, {
      permission: chaosRunPermission,
      resourceRef: service.entityRef!,
    });
    if (denied) return denied;
    const owner = service.owner && groupRef(service.owner);
    if (owner && (await this.ownershipOf(caller)).has(owner)) return undefined;
    if (await this.mayAdminister(caller)) return undefined;
    return owner
      ? `Only members of ${owner}, which owns ${service.id}, and Faultline's administrators may start its drills. Anyone may stop one.`
      : `${service.id} has no owner, so only Faultline's administrators may start its drills. Set spec.owner in its catalog file.`;
  }

  /** Without a service, it asks only whether the policy denies scheduling outright. */
  async whyMayNotSchedule(
    caller: Caller,
    service?: Service,
  ): Promise<string | undefined> {
    const permission = chaosSchedulePermission;
    if (service)
      return (
        (await this.whyDenied(caller, {
          permission,
          resourceRef: service.entityRef!,
        })) ?? this.whyMayNotRun(caller, service)
      );
    const [{ result }] = await ask('permission policy', () =>
      this.options.permissions.authorizeConditional([{ permission }], {
        credentials: caller.credentials,
      }),
    );
    return result === AuthorizeResult.DENY
      ? denialOf(permission.name)
      : undefined;
  }

  async standingOf(caller: Caller): Promise<Standing> {
    const isUnlisted =
      this.options.auth.isPrincipal(caller.credentials, 'service') &&
      !this.servicePrincipal(caller);
    return {
      groups: isUnlisted ? new Set() : await this.ownershipOf(caller),
      isAdministrator: await this.mayAdminister(caller),
    };
  }

  /** Of somebody who is not calling, by the catalog and the configuration alone. */
  async standingOfName(name: string): Promise<Standing> {
    const { administrators, servicePrincipals } = this.options.settings;
    const principal = servicePrincipals.find(({ subject }) => subject === name);
    const groups = await this.withAncestors(
      principal?.owners ?? (name.startsWith('user:') ? [name] : []),
    );
    return {
      groups,
      isAdministrator:
        principal?.administrator ?? administrators.some(ref => groups.has(ref)),
    };
  }

  async mayAdminister(caller: Caller): Promise<boolean> {
    if (await this.whyDenied(caller, { permission: chaosAdministerPermission }))
      return false;
    const principal = this.servicePrincipal(caller);
    if (principal) return principal.administrator;
    const ownership = await this.ownershipOf(caller);
    return this.options.settings.administrators.some(ref => ownership.has(ref));
  }

  /** Runs an administrator's action, and audits it or its refusal. */
  async asAdministrator<T>(
    caller: Caller,
    eventId: string,
    meta: JsonObject,
    action: () => Promise<T>,
  ): Promise<T> {
    return this.options.audit.around(
      { eventId, request: caller.request, meta: { ...meta, by: caller.name } },
      async () => {
        if (!(await this.mayAdminister(caller))) {
          throw new NotAllowedError(
            "Only Faultline's administrators may do this. They are listed in the backend's configuration, under chaos.administrators.",
          );
        }
        return action();
      },
    );
  }

  private servicePrincipal({
    name,
    credentials,
  }: Caller): Settings['servicePrincipals'][number] | undefined {
    return this.options.auth.isPrincipal(credentials, 'service')
      ? this.options.settings.servicePrincipals.find(
          ({ subject }) => subject === name,
        )
      : undefined;
  }

  private async whyDenied(
    caller: Caller,
    query: AuthorizePermissionRequest,
  ): Promise<string | undefined> {
    if (
      this.options.auth.isPrincipal(caller.credentials, 'service') &&
      !this.servicePrincipal(caller)
    ) {
      return `The service principal ${caller.name} is not allowed. Add it to the backend's configuration, under chaos.servicePrincipals.`;
    }
    const [{ result }] = await ask('permission policy', () =>
      this.options.permissions.authorize([query], {
        credentials: caller.credentials,
      }),
    );
    return result === AuthorizeResult.ALLOW
      ? undefined
      : denialOf(query.permission.name);
  }

  /** The caller, their groups, and those groups' ancestors. */
  private async ownershipOf(caller: Caller): Promise<Set<string>> {
    const { userInfo } = this.options;
    const principal = this.servicePrincipal(caller);
    return this.withAncestors(
      principal?.owners ?? [
        caller.name,
        ...(
          await ask('sign-in service', () =>
            userInfo.getUserInfo(caller.credentials),
          )
        ).ownershipEntityRefs,
      ],
    );
  }

  /** These users and groups, and every group that they are in. */
  withAncestors(own: string[]): Promise<Set<string>> {
    return this.related(own, [RELATION_CHILD_OF, RELATION_MEMBER_OF]);
  }

  /** This group, and every group below it. */
  withDescendants(group: string): Promise<Set<string>> {
    return this.related([group], [RELATION_PARENT_OF]);
  }

  private async related(
    own: string[],
    relations: string[],
  ): Promise<Set<string>> {
    const { auth, catalog } = this.options;
    const refs = new Set(own.flatMap(ref => groupRef(ref) ?? []));
    const credentials = await auth.getOwnServiceCredentials();
    for (let entityRefs = [...refs]; entityRefs.length > 0; ) {
      const request = { entityRefs, fields: ['relations'] };
      const { items } = await ask('catalog', () =>
        catalog.getEntitiesByRefs(request, { credentials }),
      );
      entityRefs = items
        .flatMap(entity => entity?.relations ?? [])
        .filter(
          ({ type, targetRef }) =>
            relations.includes(type) && !refs.has(targetRef),
        )
        .map(({ targetRef }) => targetRef);
      entityRefs.forEach(ref => refs.add(ref));
    }
    return refs;
  }
}

function denialOf(permission: string): string {
  return `The permission policy denies you ${permission}. Ask your Backstage administrator for it.`;
}

function refuseIf(reason: string | undefined): void {
  if (reason) throw new NotAllowedError(reason);
}
