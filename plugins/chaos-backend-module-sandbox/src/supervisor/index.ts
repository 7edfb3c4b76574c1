export { localUrl } from '../protocol/api';
export type { SandboxStatus } from '../protocol/api';
export type { SandboxManifest } from '../protocol/manifest';
export { serveControlApi } from './serveControlApi';
export { Supervisor } from './Supervisor';
