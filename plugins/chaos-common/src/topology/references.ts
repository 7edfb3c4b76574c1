import { parseEntityRef, stringifyEntityRef } from '@backstage/catalog-model';
import { z } from 'zod';

function fullReference(defaultKind: string, problem: string) {
  return (ref: string, context: z.RefinementCtx): string => {
    try {
      return stringifyEntityRef(parseEntityRef(ref, { defaultKind }));
    } catch {
      context.addIssue(problem);
      return z.NEVER;
    }
  };
}

/** Gives the full, lower-case reference. A bare name is a component's. */
export const entityRefSchema = z
  .string()
  .max(300)
  .transform(
    fullReference(
      'component',
      'must be an entity reference, such as component:default/my-service',
    ),
  );

/** Gives an owner's full, lower-case reference. A bare name is a group's. */
export const groupRefSchema = z
  .string()
  .transform(
    fullReference(
      'group',
      'must be a group or a user, such as group:default/platform',
    ),
  );
