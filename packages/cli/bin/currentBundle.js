const fs = require('node:fs');
const { enableCompileCache } = require('node:module');
const { join, resolve } = require('node:path');

const root = resolve(__dirname, '../../..');
const folder = join(root, 'node_modules/.cache/faultline');
const bundle = join(folder, 'cli.cjs');
const stamps = join(folder, 'sources.json');

const changedAt = file =>
  fs.statSync(join(root, file), { throwIfNoEntry: false })?.mtimeMs;

function isCurrent() {
  if (!fs.existsSync(stamps) || !fs.existsSync(bundle)) return false;
  return JSON.parse(fs.readFileSync(stamps, 'utf8')).every(
    ([file, time]) => changedAt(file) === time,
  );
}

/** Several commands may start at once, and none may see half a file. */
function writeWhole(file, content) {
  fs.writeFileSync(`${file}.${process.pid}`, content);
  fs.renameSync(`${file}.${process.pid}`, file);
}

function build() {
  // eslint-disable-next-line @backstage/no-undeclared-imports
  const { outputFiles, metafile } = require('esbuild').buildSync({
    absWorkingDir: root,
    entryPoints: ['packages/cli/src/index.ts'],
    bundle: true,
    platform: 'node',
    target: 'node22',
    // It is 19 MB, which only `init` should wait for.
    external: ['@kubernetes/client-node'],
    metafile: true,
    write: false,
    logLevel: 'error',
  });
  const sources = [...Object.keys(metafile.inputs), 'yarn.lock']
    .filter(file => !file.includes('node_modules/'))
    .map(file => [file, changedAt(file)]);
  fs.mkdirSync(folder, { recursive: true });
  writeWhole(bundle, outputFiles[0].contents);
  writeWhole(stamps, JSON.stringify(sources));
}

/** The path of the checkout's sources as one file, which starts many times faster than they do. */
module.exports = function currentBundle() {
  if (!isCurrent()) build();
  enableCompileCache?.(folder);
  // For the command's second thread.
  process.env.NODE_COMPILE_CACHE ??= folder;
  return bundle;
};
