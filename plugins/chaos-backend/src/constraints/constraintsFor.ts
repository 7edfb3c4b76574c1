import { Constraints, narrow } from '@faultline/core';
import { Deployment, Service } from '@faultline/plugin-chaos-common';
import { Settings } from '../platform/readSettings';
import { NarrowingStore } from './NarrowingStore';

export interface ConstraintSources {
  settings: Pick<Settings, 'constraints'>;
  /** Teams' own limits. Read them through `constraintsFor`. */
  narrowings?: Pick<NarrowingStore, 'get'>;
}

/** The platform's constraints as the service's team has narrowed them. Replicas are narrowed for a known deployment. */
export async function constraintsFor(
  { entityRef }: Service,
  { settings, narrowings }: ConstraintSources,
  deployment?: Pick<Deployment, 'desiredReplicas'>,
): Promise<Constraints> {
  if (!narrowings || !entityRef) return settings.constraints;
  const { narrowing } = await narrowings.get(entityRef);
  return narrow(settings.constraints, narrowing, deployment?.desiredReplicas);
}
