import { z } from 'zod';

/** An object whose error for an unknown key lists the known ones. */
export function closedObject<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodObject<Shape, z.core.$strict> {
  const known = Object.keys(shape)
    .filter(key => key !== '$schema')
    .join(', ');
  return z.strictObject(shape, {
    error: issue => {
      if (issue.code === 'unrecognized_keys')
        return `${issue.keys.join(', ')} is not one of: ${known}`;
      return issue.code === 'invalid_type'
        ? `must be a mapping, with keys from: ${known}`
        : undefined;
    },
  }) as z.ZodObject<Shape, z.core.$strict>;
}
