import { InputError } from '@backstage/errors';
import { groupRef } from '../platform/groupRef';
import { Environments } from '../environments/ConfiguredEnvironment';

/** Gives a group's full reference. */
export function parseOwner(owner: string): string {
  const ref = groupRef(owner);
  if (!ref?.startsWith('group:'))
    throw new InputError(
      'owner: must be a catalog Group, such as group:default/payments.',
    );
  return ref;
}

export function requireEnvironment(
  environments: Environments,
  field: string,
  name: string,
): void {
  if (!environments.has(name))
    throw new InputError(
      `${field}: "${name}" is not one of: ${
        [...environments.keys()].join(', ') || '(none is configured)'
      }.`,
    );
}
