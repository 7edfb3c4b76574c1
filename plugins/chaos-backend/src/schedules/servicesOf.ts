import { InputError } from '@backstage/errors';
import {
  SchedulePreviewRequest,
  Service,
} from '@faultline/plugin-chaos-common';
import { requireEnvironment } from '../environments/requireEnvironment';
import { ScheduleParts } from './ScheduleParts';

export async function servicesOwnedBy(
  { ranking }: ScheduleParts,
  owner: string,
): Promise<Service[]> {
  return (await ranking.topology()).services.filter(
    service => service.entityRef && service.owner === owner,
  );
}

export const ownsNothing = (owner: string): string =>
  `${owner} owns no service itself, so it has nothing to schedule. Create the schedule in the team that owns the service, or set spec.owner on a Component.`;

/** The services that a schedule may drill. Throws if there is none. */
export async function servicesOf(
  parts: ScheduleParts,
  { owner, runs }: SchedulePreviewRequest,
): Promise<Service[]> {
  if (runs.kind === 'experiment')
    return parts.experiments.targetsOf(runs.experiment);
  requireEnvironment(
    parts.context.environments,
    'runs.environment',
    runs.environment,
  );
  if (runs.entityRef)
    return [await parts.experiments.serviceByRef(runs.entityRef)];
  const services = await servicesOwnedBy(parts, owner);
  if (services.length === 0)
    throw new InputError(`owner: ${ownsNothing(owner)}`);
  return services;
}
