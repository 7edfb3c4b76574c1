// Builds every package that an adopter installs, into dist/. It alters no package.json of the checkout.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, relative } from 'node:path';
import { ROOT } from './portal/startBackend';

const OUT = join(ROOT, 'dist');

interface Manifest {
  name: string;
  version: string;
  private?: boolean;
  dependencies?: Record<string, string>;
  devDependencies?: object;
  scripts?: object;
}

const readManifest = (folder: string): Manifest =>
  JSON.parse(fs.readFileSync(join(folder, 'package.json'), 'utf8'));

function run(command: string, ...args: string[]): void {
  execFileSync(command, args, { cwd: ROOT, stdio: ['ignore', 2, 2] });
}

function pack(folder: string, file: string): void {
  const args = ['pack', '--loglevel=error', `--pack-destination=${OUT}`];
  const output = execFileSync('npm', args, { cwd: folder, encoding: 'utf8' });
  fs.renameSync(join(OUT, output.trim().split('\n').at(-1)!), join(OUT, file));
  console.log(relative(ROOT, join(OUT, file)));
}

/** Outside this repository `workspace:` means nothing, and there is nothing left to build. */
function detach(folder: string, versions: Map<string, string>): void {
  const manifest = readManifest(folder);
  delete manifest.devDependencies;
  delete manifest.scripts;
  for (const [name, range] of Object.entries(manifest.dependencies ?? {})) {
    if (!range.startsWith('workspace:')) continue;
    const version = versions.get(name);
    if (!version)
      throw new Error(`${manifest.name} needs ${name}, which is private.`);
    manifest.dependencies![name] = version;
  }
  fs.writeFileSync(
    join(folder, 'package.json'),
    `${JSON.stringify(manifest, null, 2)}\n`,
  );
  fs.copyFileSync(join(ROOT, 'LICENSE'), join(folder, 'LICENSE'));
}

function packPlugins(staging: string): void {
  const packages = ['packages', 'plugins']
    .flatMap(parent =>
      fs.readdirSync(join(ROOT, parent)).map(name => join(parent, name)),
    )
    .filter(folder => fs.existsSync(join(ROOT, folder, 'package.json')))
    .map(folder => ({ folder, ...readManifest(join(ROOT, folder)) }))
    .filter(manifest => !manifest.private);
  const versions = new Map(packages.map(each => [each.name, each.version]));

  run('tsc');
  run('backstage-cli', 'repo', 'build');
  run('node', 'plugins/chaos-backend-module-kubernetes/toolbox/bundle.mts');
  run('backstage-cli', 'build-workspace', staging, ...versions.keys());
  for (const { folder, name } of packages) {
    detach(join(staging, folder), versions);
    pack(join(staging, folder), `backstage/${basename(name)}.tgz`);
  }
  fs.cpSync(
    join(ROOT, 'plugins/chaos-backend-module-kubernetes/rbac'),
    join(OUT, 'backstage/chart'),
    { recursive: true },
  );
}

/** The folder that this fills is also what an install from a git URL holds. */
function packCommand(staging: string): void {
  run('node', 'packages/cli/bin/bundleRelease.js');
  const release = join(ROOT, 'packages/cli/release');
  fs.cpSync(join(OUT, 'backstage'), join(release, 'dist/backstage'), {
    recursive: true,
  });
  const folder = join(staging, 'command');
  fs.cpSync(release, folder, { recursive: true });
  detach(folder, new Map());
  pack(folder, 'faultline.tgz');
}

const staging = fs.mkdtempSync(join(tmpdir(), 'faultline-pack-'));
try {
  fs.rmSync(OUT, { recursive: true, force: true });
  fs.mkdirSync(join(OUT, 'backstage'), { recursive: true });
  packPlugins(staging);
  packCommand(staging);
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
} finally {
  fs.rmSync(staging, { recursive: true, force: true });
}
