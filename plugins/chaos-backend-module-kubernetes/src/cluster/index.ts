export * from './checkRights';
export * from './Cluster';
export * from './ClusterError';
export * from './ClusterSource';
