export * from './constraintsSchema';
export * from './errors';
export * from './parseConstraints';
export * from './Range';
export * from './violationsOf';
