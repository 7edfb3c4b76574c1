import { chaosTabPath, DrillSummary } from '@faultline/plugin-chaos-common';

export { chaosTabPath };

export function reportPath({
  entityRef,
  id,
}: Pick<DrillSummary, 'entityRef' | 'id'>): string {
  return `${chaosTabPath(entityRef)}/drills/${id}`;
}
