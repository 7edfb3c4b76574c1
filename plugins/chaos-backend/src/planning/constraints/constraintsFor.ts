import { Constraints, narrow } from '@faultline/core';
import { Deployment, Service } from '@faultline/plugin-chaos-common';
import { DrillContext } from '../../drills/DrillContext';

/** The platform's constraints as the service's team has narrowed them. Replicas are narrowed for a known deployment. */
export async function constraintsFor(
  { entityRef }: Service,
  { settings, narrowings }: Pick<DrillContext, 'settings' | 'narrowings'>,
  deployment?: Pick<Deployment, 'desiredReplicas'>,
): Promise<Constraints> {
  if (!narrowings || !entityRef) return settings.constraints;
  const { narrowing } = await narrowings.get(entityRef);
  return narrow(settings.constraints, narrowing, deployment?.desiredReplicas);
}
