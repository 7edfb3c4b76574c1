import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';

const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

const FILES = {
  'package.json': json({
    workspaces: ['packages/*'],
    packageManager: 'yarn@4.13.0',
  }),
  'yarn.lock': '# as it was\n',
  'app-config.yaml': `app:
  baseUrl: http://localhost:3000
  packages: all
backend:
  listen:
    port: 7007
  database:
    client: better-sqlite3
    connection: ':memory:'
auth:
  providers:
    guest: {}
catalog:
  locations:
    - { type: file, target: ../../template.yaml }
    # Ours
    - type: file
      target: ../../org.yaml   # by hand

    # More to come
`,
  'template.yaml': 'apiVersion: scaffolder.backstage.io/v1beta3\n',
  'org.yaml':
    'apiVersion: backstage.io/v1alpha1\nkind: Group\nmetadata: { name: crew }\nspec: { type: team, children: [] }\n',
  'packages/app/package.json': json({
    backstage: { role: 'frontend' },
    dependencies: { react: '^18.0.0' },
  }),
  'packages/app/src/index.tsx': "import '@backstage/ui/css/styles.css';\n",
  'packages/app/src/App.tsx': `import { createApp } from '@backstage/frontend-defaults';

export default createApp({ features: [catalogPlugin] });
`,
  'packages/backend/package.json': json({
    backstage: { role: 'backend' },
    dependencies: { '@backstage/backend-defaults': '^0.19.0' },
  }),
  'packages/backend/Dockerfile':
    'FROM node:24\nRUN tar xzf skeleton.tar.gz\nRUN yarn workspaces focus\n',
  'packages/backend/src/index.ts': `const backend = createBackend();
backend.add(import('@backstage/plugin-search-backend'));
// backend.add(import('@backstage/plugin-scaffolder-backend'));

backend.start();
`,
  '../bin/yarn': '#!/bin/sh\necho "$@" >>../yarn.log\n',
  ...Object.fromEntries(
    [
      'chaos',
      'chaos-backend',
      'chaos-backend-module-hook',
      'chaos-backend-module-kubernetes',
      'chaos-common',
      'scaffolder-backend-module-chaos',
      'search-backend-module-chaos',
      'tech-insights-backend-module-chaos',
    ].map(name => [`../release/plugin-${name}.tgz`, 'first']),
  ),
};

/** The bones of a Backstage app in a temporary folder. Beside it are a release, and a `yarn` that only logs. */
export class SmallApp {
  readonly around = fs.mkdtempSync(join(tmpdir(), 'faultline-app-'));
  readonly root = join(this.around, 'app');
  readonly release = join(this.around, 'release');
  readonly env = { PATH: `${this.around}/bin:${process.env.PATH}` };

  constructor() {
    this.write(FILES);
  }

  write(files: Record<string, string>): void {
    for (const [path, text] of Object.entries(files)) {
      const file = join(this.root, path);
      fs.mkdirSync(dirname(file), { recursive: true });
      fs.writeFileSync(file, text, { mode: 0o755 });
    }
  }

  read(path: string): string {
    return fs.readFileSync(join(this.root, path), 'utf8');
  }

  /** Every file's text, and null for a folder. */
  snapshot(): Record<string, string | null> {
    return Object.fromEntries(
      fs
        .readdirSync(this.root, { recursive: true, withFileTypes: true })
        .map(entry => {
          const path = relative(this.root, join(entry.parentPath, entry.name));
          return [path, entry.isFile() ? this.read(path) : null];
        }),
    );
  }

  remove(): void {
    fs.rmSync(this.around, { recursive: true, force: true });
  }
}
