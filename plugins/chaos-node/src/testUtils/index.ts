export * from './describeRunnerConformance';
export * from './RunnerHarness';
export * from './testRequest';
export * from './waitForStatus';
