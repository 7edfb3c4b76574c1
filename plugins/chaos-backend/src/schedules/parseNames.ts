import { InputError } from '@backstage/errors';
import { groupRef } from '../access/groupRef';
import { Sites } from '../sites/Site';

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
  sites: Sites,
  field: string,
  name: string,
): void {
  if (!sites.has(name))
    throw new InputError(
      `${field}: "${name}" is not one of: ${
        [...sites.keys()].join(', ') || '(none is configured)'
      }.`,
    );
}
