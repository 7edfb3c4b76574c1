// bundle.mts [FOLDER]: bundles each programs/NAME.ts as NAME.cjs, for the image's /opt/faultline.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';

const programs = join(import.meta.dirname, 'programs');

buildSync({
  entryPoints: readdirSync(programs)
    .filter(file => /^[\w-]+\.ts$/.test(file))
    .map(file => join(programs, file)),
  outdir: process.argv[2] ?? join(import.meta.dirname, 'dist'),
  outExtension: { '.js': '.cjs' },
  bundle: true,
  platform: 'node',
  target: 'node22',
  logLevel: 'warning',
});
