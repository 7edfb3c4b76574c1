export * from './load/BackendLoadDriver';
export * from './load/generateLoad';
export type { Receiver } from './load/LoadTarget';
