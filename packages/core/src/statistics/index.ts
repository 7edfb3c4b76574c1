export * from './centres';
export * from './cliffsDelta';
export * from './compareSamples';
export * from './mannWhitney';
