import { Changes } from '../files/Changes';
import { YamlFiles } from '../files/YamlFiles';
import { App, appConfig, readJson, seenFrom } from './readApp';

/** For databases and credentials. It stays out of git and of images. */
export const STATE = '.faultline';

export function addStateFolder(changes: Changes): void {
  changes.write(`${STATE}/.gitignore`, '*\n');
  const ignored = changes.read('.dockerignore');
  if (ignored !== undefined && !ignored.split('\n').includes(STATE))
    changes.write('.dockerignore', ignored.replace(/\n?$/, `\n${STATE}\n`));
}

/** A new app keeps its data in memory. The catalog goes to a file too, since the findings of an entity that has left it are closed. */
function keepData(changes: Changes, app: App): void {
  const config = appConfig(changes);
  if (config.get('backend', 'database', 'connection') !== ':memory:') return;
  addStateFolder(changes);
  for (const plugin of ['chaos', 'catalog'])
    config.ensure(['backend', 'database', 'plugin', plugin], {
      connection: seenFrom(app.backend, `${STATE}/${plugin}.sqlite`),
    });
}

function addAdministrator(changes: Changes, given?: string): void {
  const config = appConfig(changes);
  const path = ['chaos', 'administrators'];
  if (given) return config.include(path, [given]);
  const guest = config.get('auth', 'providers', 'guest');
  const listen = config.get('backend', 'listen') ?? {};
  const host = config.get('backend', 'listen', 'host') ?? '127.0.0.1';
  if (config.get(...path) || !guest) return undefined;
  // Anyone who reaches the backend can be the guest.
  if (
    typeof listen !== 'object' ||
    !/^(127\.0\.0\.1|::1|localhost)$/.test(host)
  )
    return undefined;
  config.ensure(['backend', 'listen', 'host'], host);
  if (config.get('backend', 'listen', 'host') !== host) return undefined;
  return config.ensure(path, [guest.userEntityRef ?? 'user:development/guest']);
}

/** Tech Insights runs no retriever without a cadence, in production either. */
export function addFactCadence(changes: Changes, app: App): void {
  const { dependencies } = readJson(changes, `${app.backend}/package.json`);
  const path = ['techInsights', 'factRetrievers', 'chaosFactRetriever'];
  if (
    '@faultline/plugin-tech-insights-backend-module-chaos' in dependencies &&
    !appConfig(changes).get(...path)
  )
    new YamlFiles(changes, ['app-config.yaml']).ensure(path, {
      cadence: '0 * * * *',
      lifecycle: { timeToLive: { weeks: 2 } },
    });
}

/** What a trial on this machine needs. Production does not read the file that it goes to. */
export function addSettings(
  changes: Changes,
  app: App,
  administrator?: string,
): void {
  keepData(changes, app);
  addAdministrator(changes, administrator);
}
