export * from './buildExperiment';
export * from './candidatesFor';
export * from './reachOf';
export * from './replicas';
export * from './scenarios';
export * from './suggestRequests';
export * from './targetProblem';
export * from './titleOf';
