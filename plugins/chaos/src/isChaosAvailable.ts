import {
  Entity,
  isComponentEntity,
  isGroupEntity,
  isResourceEntity,
} from '@backstage/catalog-model';

/** Whether an entity is a service, and so has the overview card. */
export function isChaosCardAvailable(entity: Entity): boolean {
  return isComponentEntity(entity) || isResourceEntity(entity);
}

/** Whether an entity is a service or a team, and so has a Chaos tab. No annotation is needed. */
export function isChaosAvailable(entity: Entity): boolean {
  return isChaosCardAvailable(entity) || isGroupEntity(entity);
}
