import { parseEntityRef, stringifyEntityRef } from '@backstage/catalog-model';
import { InputError } from '@backstage/errors';
import { describeIssues } from '@faultline/core';
import { z } from 'zod';

/** Parses part of a request. Bad input is a 400 that names each wrong field. */
export function parseInput<T>(schema: z.ZodType<T>, input: unknown): T {
  const result = schema.safeParse(input);
  if (!result.success) throw new InputError(describeIssues(result.error));
  return result.data;
}

/** Gives the full reference. A bare name is a component's. */
export const entityRefSchema = z
  .string()
  .max(300)
  .transform((ref, context) => {
    try {
      return stringifyEntityRef(
        parseEntityRef(ref, { defaultKind: 'component' }),
      );
    } catch {
      context.addIssue(
        'must be an entity reference, such as component:default/checkout',
      );
      return z.NEVER;
    }
  });
