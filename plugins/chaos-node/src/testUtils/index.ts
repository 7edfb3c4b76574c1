export * from './describeRunnerConformance';
export * from './RunnerHarness';
export * from './waitForStatus';
