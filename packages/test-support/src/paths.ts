import { resolve } from 'node:path';

export function repoPath(...parts: string[]): string {
  return resolve(__dirname, '../../..', ...parts);
}

/** Public data and contracts, which are read in place and never committed. */
export function sharedPath(...parts: string[]): string {
  return repoPath('../shared', ...parts);
}
