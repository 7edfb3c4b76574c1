import { z } from 'zod';
import { durationSchema } from './durations';

/** A file may leave it out. A later format will have another number, so that this release refuses it. */
export const versionSchema = z
  .literal([1, '1'], {
    error: 'must be 1. A later one needs a newer Faultline',
  })
  .optional();

/** The fields as a person may write them: none is needed, none is filled in, and a time may have a unit. */
export function writable(shape: z.ZodRawShape): z.ZodRawShape {
  return Object.fromEntries(
    Object.entries(shape).map(([name, field]) => {
      const bare = (
        field instanceof z.ZodDefault || field instanceof z.ZodOptional
          ? field.unwrap()
          : field
      ) as z.ZodType<number, number>;
      const isTime = /(Ms|Seconds)$/.test(name);
      const unitMs = name.endsWith('Ms') ? 1 : 1000;
      return [name, (isTime ? durationSchema(bare, unitMs) : bare).optional()];
    }),
  );
}
