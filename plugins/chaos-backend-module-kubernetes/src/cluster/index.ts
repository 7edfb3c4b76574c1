export * from './checkRights';
export * from './Cluster';
export * from './ClusterError';
export * from './ClusterSource';
export type { ContainerRef, ExecRequest, ExecResult } from './execInContainer';
export * from './resourcePath';
