export * from './describeWith';
export * from './freePort';
export * from './paths';
export * from './serve';
export * from './SmallApp';
export * from './waitFor';
export {
  type CallSpec,
  callsIn,
  startSystem,
  type System,
  type SystemSpec,
} from './startSystem';
