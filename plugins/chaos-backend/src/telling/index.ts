export * from './paths';
export * from './Telling';
