import { Terminal } from '../../Terminal';
import { Changes } from '../files/Changes';
import { runProgram } from '../runProgram';
import { Step } from '../Step';
import { addBackend } from './addBackend';
import { addPackages } from './addPackages';
import { addPages } from './addPages';
import { addFactCadence, addSettings } from './addSettings';
import { Release } from './findRelease';
import { App, TOO_OLD } from './readApp';

export interface Setting {
  app: App;
  release: Release;
  terminal: Terminal;
}

export function planApp(
  changes: Changes,
  { app, release, terminal }: Setting,
  administrator?: string,
): Step {
  addPackages(changes, app, release);
  addBackend(changes, app, release);
  addPages(changes, app.frontend);
  addFactCadence(changes, app);
  addSettings(changes, app, administrator);
  const installs =
    app.isTooOld ||
    changes.paths.some(path => /package\.json$|\.tgz$/.test(path));
  const command = app.isTooOld
    ? ['yarn', 'up', '@backstage/*']
    : ['yarn', 'install', '--no-immutable'];
  const said = app.isTooOld
    ? `${TOO_OLD} This updates every Backstage package, and installs Faultline's:\n  yarn up '@backstage/*'`
    : 'This installs the packages:\n  yarn install';
  return {
    title: 'the app',
    changes,
    actions: installs ? said : '',
    apply: signal =>
      changes.apply(async () => {
        if (!installs) return;
        terminal.progress(
          'Installing the packages, which takes a few minutes.',
        );
        await runProgram(terminal, command, {
          cwd: changes.root,
          isLong: true,
          signal,
        });
      }, [...app.manifests, 'yarn.lock']),
  };
}
