import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { LAB_FILES, LabStatus, STATE_DIR } from './labSettings';

/** Undefined unless a lab is ready and still running. */
export function readLabStatus(): LabStatus | undefined {
  if (!existsSync(LAB_FILES.status)) return undefined;
  const [pid] = readFileSync(join(STATE_DIR, 'init.pid'), 'utf8').split(' ');
  return existsSync(`/proc/${pid}`)
    ? JSON.parse(readFileSync(LAB_FILES.status, 'utf8'))
    : undefined;
}
