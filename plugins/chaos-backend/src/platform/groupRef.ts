import { parseEntityRef, stringifyEntityRef } from '@backstage/catalog-model';
import { z } from 'zod';

/** The full, lower-case reference of an owner, or undefined if it is malformed. A bare name is a group's. */
export function groupRef(owner: string): string | undefined {
  try {
    return stringifyEntityRef(
      parseEntityRef(owner, {
        defaultKind: 'group',
        defaultNamespace: 'default',
      }),
    );
  } catch {
    return undefined;
  }
}

export const groupRefSchema = z
  .string()
  .transform(groupRef)
  .pipe(
    z.string({
      error: 'must be a group or a user, such as group:default/platform',
    }),
  );
