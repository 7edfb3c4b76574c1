import { z } from 'zod';
import { FAULT_TYPES, faultSchema, FaultType } from '../faults/faults';
import { closedObject } from './closedObject';
import { Range } from './narrowing';

export type Bounds = { min: number; max: number };
export type FaultRanges = Partial<Record<FaultType, Record<string, Range>>>;

/** A range of numbers, each of which `value` accepts. */
export function rangeOf(value: z.ZodNumber): z.ZodType<Range> {
  return z.union(
    [
      value,
      closedObject({
        min: value.optional(),
        max: value.optional(),
        default: value.optional(),
      }).refine(
        ({ min = -Infinity, max = Infinity, default: usual = min }) =>
          min <= usual && usual <= max,
        'must have min ≤ default ≤ max',
      ),
    ],
    {
      error: `must be a number from ${value.minValue} to ${value.maxValue}, without quotes or a unit, or { min, max, default } of such numbers`,
    },
  );
}

/** The numeric parameters that every fault of a type has, with what the fault itself accepts. */
function readParameters(type: FaultType): Record<string, Bounds> {
  const { shape } = faultSchema.options.find(
    option => option.shape.type.safeParse(type).success,
  )!;
  return Object.fromEntries(
    Object.entries(shape as z.ZodRawShape).flatMap(([name, field]) => {
      const number = field instanceof z.ZodDefault ? field.unwrap() : field;
      return number instanceof z.ZodNumber
        ? [[name, { min: number.minValue!, max: number.maxValue! }]]
        : [];
    }),
  );
}

export const FAULT_PARAMETERS = Object.fromEntries(
  FAULT_TYPES.map(type => [type, readParameters(type)]),
) as Record<FaultType, Record<string, Bounds>>;

function parameterRanges(type: FaultType): z.ZodType {
  const ranges = Object.entries(FAULT_PARAMETERS[type]).map(
    ([name, { min, max }]) => {
      const error = `must be a whole number from ${min} to ${max}`;
      return [
        name,
        rangeOf(
          z
            .number({ error })
            .multipleOf(1, error)
            .min(min, error)
            .max(max, error),
        ).optional(),
      ];
    },
  );
  // In YAML, a key with nothing after it is null.
  return closedObject(Object.fromEntries(ranges))
    .nullable()
    .transform(given => given ?? {});
}

export const faultsSchema = closedObject(
  Object.fromEntries(
    FAULT_TYPES.map(type => [type, parameterRanges(type).optional()]),
  ),
) as z.ZodType<FaultRanges>;
