import { parseEntityRef } from '@backstage/catalog-model';
import { useRouteRef } from '@backstage/core-plugin-api';
import { entityRouteRef } from '@backstage/plugin-catalog-react';
import { ENTITY_TAB_PATH } from '../routes';

/** Gives the path of an entity's Chaos tab. */
export function useServicePath(): (entityRef: string) => string {
  const entityPath = useRouteRef(entityRouteRef);
  return entityRef =>
    `${entityPath(parseEntityRef(entityRef))}${ENTITY_TAB_PATH}`;
}
