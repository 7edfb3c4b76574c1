import {
  AuthService,
  PermissionsRegistryService,
} from '@backstage/backend-plugin-api';
import { Entity, RELATION_OWNED_BY } from '@backstage/catalog-model';
import { CatalogService } from '@backstage/plugin-catalog-node';
import {
  createPermissionResourceRef,
  createPermissionRule,
} from '@backstage/plugin-permission-node';
import {
  chaosPermissions,
  RESOURCE_TYPE_CHAOS_SERVICE,
} from '@faultline/plugin-chaos-common';
import { z } from 'zod/v3';

export const chaosServiceResourceRef = createPermissionResourceRef<
  Entity,
  { owners: string[] }
>().with({
  pluginId: 'chaos',
  resourceType: RESOURCE_TYPE_CHAOS_SERVICE,
});

/** For conditional decisions in a permission policy. */
export const isServiceOwner = createPermissionRule({
  name: 'IS_SERVICE_OWNER',
  description: 'Allow services that one of these groups or users owns',
  resourceRef: chaosServiceResourceRef,
  paramsSchema: z.object({
    claims: z.array(z.string()).describe('Entity references of owners'),
  }),
  apply: (entity, { claims }) =>
    (entity.relations ?? []).some(
      ({ type, targetRef }) =>
        type === RELATION_OWNED_BY && claims.includes(targetRef),
    ),
  toQuery: ({ claims }) => ({ owners: claims }),
});

export function registerPermissions(
  registry: PermissionsRegistryService,
  catalog: CatalogService,
  auth: AuthService,
): void {
  registry.addResourceType({
    resourceRef: chaosServiceResourceRef,
    permissions: chaosPermissions,
    rules: [isServiceOwner],
    getResources: async entityRefs =>
      (
        await catalog.getEntitiesByRefs(
          { entityRefs },
          { credentials: await auth.getOwnServiceCredentials() },
        )
      ).items,
  });
}
