export * from './configError';
export type { HttpReply } from './exchange';
export * from './HttpClient';
export { HttpError } from './HttpError';
export * from './readHttpOptions';
