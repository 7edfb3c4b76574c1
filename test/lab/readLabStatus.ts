import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { LAB_FILES, LabStatus, STATE_DIR } from './labSettings';

function isRunning(): boolean {
  const [pid, startTime] = readFileSync(join(STATE_DIR, 'init.pid'), 'utf8')
    .trim()
    .split(' ');
  if (!existsSync(`/proc/${pid}`)) return false;
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8')
    .replace(/.*\) /, '')
    .split(' ');
  // After a reboot, another process may have that id.
  return fields[0] !== 'Z' && fields[19] === startTime;
}

/** Undefined unless a lab is ready and still running. */
export function readLabStatus(): LabStatus | undefined {
  return existsSync(LAB_FILES.status) && isRunning()
    ? JSON.parse(readFileSync(LAB_FILES.status, 'utf8'))
    : undefined;
}
