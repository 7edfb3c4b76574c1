import { parseEntityRef } from '@backstage/catalog-model';

/** Where an entity's Chaos tab is, for a link that is made outside the pages. */
export function chaosTabPath(entityRef: string): string {
  const { kind, namespace, name } = parseEntityRef(entityRef);
  return `/catalog/${namespace}/${kind}/${name}/chaos`;
}
