import { createPermission } from '@backstage/plugin-permission-common';

/** A resource of this type is a service, and its reference is the service's entity reference. */
export const RESOURCE_TYPE_CHAOS_SERVICE = 'chaos-service';

export const chaosReadPermission = createPermission({
  name: 'chaos.read',
  attributes: { action: 'read' },
});

/** A policy can narrow who runs drills. It cannot widen it beyond owners and administrators. */
export const chaosRunPermission = createPermission({
  name: 'chaos.drill.run',
  attributes: { action: 'create' },
  resourceType: RESOURCE_TYPE_CHAOS_SERVICE,
});

export const chaosStopPermission = createPermission({
  name: 'chaos.drill.stop',
  attributes: { action: 'update' },
});

export const chaosSchedulePermission = createPermission({
  name: 'chaos.drill.schedule',
  attributes: { action: 'create' },
  resourceType: RESOURCE_TYPE_CHAOS_SERVICE,
});

/** A policy can narrow who administers. It cannot widen it beyond `chaos.administrators`. */
export const chaosAdministerPermission = createPermission({
  name: 'chaos.administer',
  attributes: { action: 'update' },
});

export const chaosPermissions = [
  chaosReadPermission,
  chaosRunPermission,
  chaosStopPermission,
  chaosSchedulePermission,
  chaosAdministerPermission,
];
