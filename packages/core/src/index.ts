export * from './constraints';
export * from './drills';
export * from './experiments';
export * from './manifests';
