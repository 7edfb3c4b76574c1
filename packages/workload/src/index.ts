export * from './load/BackendLoadDriver';
export * from './load/generateLoad';
export type { Receiver } from './load/LoadTarget';
export * from './load/compareLoad';
export { peakOf, RateSchedule } from './load/RateSchedule';
export * from './profiles/sampleRates';
export type { ScriptSource } from './scripts/scriptData';
export * from './scripts/toK6';
export * from './scripts/toLocust';
