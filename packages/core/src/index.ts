export * from './constraints';
export * from './drills';
export * from './experiments';
export * from './manifests';
export * from './planning';
export * from './ranking';
export * from './steps';
export * from './topology';
