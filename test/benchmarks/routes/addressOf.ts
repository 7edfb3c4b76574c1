import { ChildProcess } from 'node:child_process';

/** What `serve.ts` sends once it listens. */
export function addressOf(backend: ChildProcess): Promise<string> {
  return new Promise((resolve, reject) => {
    // The compiler's hook sends objects.
    backend.on('message', sent => typeof sent === 'string' && resolve(sent));
    backend.on('exit', () => reject(new Error('The backend did not start.')));
  });
}

