export {
  constraintsJsonSchema,
  constraintsSchema,
  objectiveSchema,
} from './constraintsSchema';
export type { Constraints, Objective } from './constraintsSchema';
export * from './errors';
export * from './limitsOf';
export * from './listedRequests';
export * from './narrow';
export * from './narrowingSchema';
export * from './parseConstraints';
export * from './Range';
export * from './violationsOf';
export * from './wideningsOf';
