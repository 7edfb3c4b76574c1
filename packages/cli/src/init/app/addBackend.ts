import { Changes } from '../files/Changes';
import { insertLines } from '../files/insertLines';
import { addDependencies } from './addPackages';
import { Release } from './findRelease';
import { App, readJson } from './readApp';

const PLUGIN = 'plugin-chaos-backend';
const START = /^[ \t]*(?:await )?(\w+)\.start\(\)/m;

/** Our modules for other plugins, which stop a backend that lacks their host. */
const HOSTS: Record<string, string | undefined> = {
  'plugin-search-backend-module-chaos': '@backstage/plugin-search-backend',
  'plugin-scaffolder-backend-module-chaos':
    '@backstage/plugin-scaffolder-backend',
  'plugin-tech-insights-backend-module-chaos':
    '@backstage-community/plugin-tech-insights-backend',
};

const mentions = (code: string, name: string): boolean =>
  new RegExp(`['"]${name}(/alpha)?['"]`).test(code);

export function addBackend(changes: Changes, app: App, release: Release): void {
  const path = `${app.backend}/src/index.ts`;
  const text = changes.read(path) ?? '';
  const code = text.replace(/^[ \t]*(\/\/.*|\/\*[^]*?\*\/)/gm, '');
  const { dependencies } = readJson(changes, `${app.backend}/package.json`);
  const has = (name: string): boolean => `@faultline/${name}` in dependencies;
  const wanted = release.packages.filter(name => {
    const host = HOSTS[name];
    if (has(name) || mentions(code, `@faultline/${name}`)) return true;
    if (host) return mentions(code, host);
    // An upgrade does not bring back a module that was taken out.
    return name.startsWith(PLUGIN) && !has(PLUGIN);
  });
  addDependencies(changes, app.backend, wanted);

  const lacking = wanted.filter(
    name => !has(name) && !mentions(text, `@faultline/${name}`),
  );
  if (lacking.length === 0) return;
  const backend = START.exec(code)?.[1];
  const lines = lacking.map(
    name => `${backend ?? 'backend'}.add(import('@faultline/${name}'));`,
  );
  const edited =
    backend &&
    text.match(new RegExp(START, 'gm'))?.length === 1 &&
    insertLines(text, START, ['// faultline', ...lines, '']);
  if (edited) changes.write(path, edited);
  else
    changes.leftToDo.push(
      ...lines.map(
        line => `Add this where the backend is put together: ${line}`,
      ),
    );
}
