import { InputError } from '@backstage/errors';
import { groupRef } from '../platform/groupRef';

/** Gives a group's full reference. */
export function parseOwner(owner: string): string {
  const ref = groupRef(owner);
  if (!ref?.startsWith('group:'))
    throw new InputError(
      'owner: must be a catalog Group, such as group:default/my-team.',
    );
  return ref;
}
