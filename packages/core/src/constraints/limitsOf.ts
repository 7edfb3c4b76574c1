import {
  Bounds,
  FAULT_PARAMETERS,
  FAULT_TYPES,
  FaultType,
} from '@faultline/plugin-chaos-common';
import { Constraints } from './constraintsSchema';
import { overlapOf } from './Range';

/** The bounds of each numeric parameter of a fault. Undefined if the constraints allow no such fault. */
export function limitsOf(
  type: FaultType,
  { faults, blastRadius }: Constraints,
): Record<string, Bounds> | undefined {
  if (faults && !faults[type]) return undefined;
  const limits: Record<string, Bounds> = {};
  for (const [name, own] of Object.entries(FAULT_PARAMETERS[type])) {
    const longest =
      name === 'durationSeconds' ? { max: blastRadius.maxDurationSeconds } : {};
    const bounds = overlapOf(own, faults?.[type]?.[name] ?? {}, longest);
    if (!bounds) return undefined;
    limits[name] = bounds;
  }
  return limits;
}

/** The faults that can be generated. An `application` fault needs a name that only its owner knows. */
export function allowedFaults(constraints: Constraints): FaultType[] {
  return FAULT_TYPES.filter(
    type => type !== 'application' && limitsOf(type, constraints),
  );
}
