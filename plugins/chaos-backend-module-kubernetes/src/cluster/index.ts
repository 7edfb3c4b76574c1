export * from './checkRights';
export * from './Cluster';
export * from './ClusterError';
export { inClusterSource, kubeconfigSource } from './ClusterSource';
export type { ClusterSource } from './ClusterSource';
export type { ContainerRef, ExecRequest, ExecResult } from './execInContainer';
export * from './resourcePath';
