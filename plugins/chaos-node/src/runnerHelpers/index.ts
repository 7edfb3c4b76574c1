export * from './checkThat';
export * from './faultName';
export * from './requestManifest';
export * from './secondsUntil';
export * from './whyNotListed';
