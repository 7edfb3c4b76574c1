import { parseEntityRef } from '@backstage/catalog-model';
import { DrillSummary } from '@faultline/plugin-chaos-common';

export function chaosTabPath(entityRef: string): string {
  const { kind, namespace, name } = parseEntityRef(entityRef);
  return `/catalog/${namespace}/${kind}/${name}/chaos`;
}

export function reportPath({
  entityRef,
  id,
}: Pick<DrillSummary, 'entityRef' | 'id'>): string {
  return `${chaosTabPath(entityRef)}/drills/${id}`;
}
