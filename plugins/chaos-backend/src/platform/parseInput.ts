import { InputError } from '@backstage/errors';
import { describeIssues } from '@faultline/core';
import { z } from 'zod';

/** Parses part of a request. Bad input is a 400 that names each wrong field. */
export function parseInput<T>(schema: z.ZodType<T>, input: unknown): T {
  const result = schema.safeParse(input);
  if (!result.success) throw new InputError(describeIssues(result.error));
  return result.data;
}
