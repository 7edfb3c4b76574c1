import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { Shell } from './Shell';
import { step } from './step';

export type System = 'new' | 'legacy';

// It would otherwise ask GitHub for a lock file, which changes from day to day.
const WITHOUT_SEED =
  '--import=data:text/javascript,globalThis.fetch=()=>Promise.reject()';

async function scaffold(system: System, shell: Shell, app: string) {
  // An app from an earlier run goes back to how it was created, and keeps its downloads.
  if (existsSync(app))
    await shell.run(
      'git checkout -q . && git clean -qfdx -e node_modules -e .yarn',
      app,
    );
  else
    await shell.run(
      `echo portal | npx --yes --node-options='${WITHOUT_SEED}' @backstage/create-app@0.9.2 --skip-install --path "$APP" ${
        system === 'legacy' ? '--legacy' : ''
      }`,
      dirname(app),
      { APP: app },
    );
  await shell.run("npm pkg set 'resolutions.better-sqlite3=^13.2.0'", app);
}

/** A Backstage app as `create-app` leaves it. */
export function createApp(
  system: System,
  shell: Shell,
  app: string,
): Promise<void> {
  return step(`Create an app on the ${system} frontend system`, () =>
    scaffold(system, shell, app),
  );
}
