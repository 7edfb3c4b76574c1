import {
  FAULT_TYPES,
  faultSchema,
  FaultType,
  Range,
} from '@faultline/plugin-chaos-common';
import { z } from 'zod';
import { closedObject } from './closedObject';
import { Bounds, rangeOf } from './Range';

export type FaultRanges = Partial<Record<FaultType, Record<string, Range>>>;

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
