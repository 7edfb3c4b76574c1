export * from './diagnose';
export * from './Observations';
export * from './rootCause/RankingParameters';
export * from './rootCause/rankSuspects';
export * from './Telemetry';
