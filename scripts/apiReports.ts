// Checks the API reports of chaos-node, the modules' contract, against what `npm run tsc` last wrote.
// `--write` updates them.
import {
  Extractor,
  ExtractorConfig,
  ExtractorLogLevel,
} from '@microsoft/api-extractor';
import { join } from 'node:path';
import { ROOT } from './portal/startBackend';

const PACKAGE = 'plugins/chaos-node';
const FOLDER = join(ROOT, PACKAGE);
const TYPES = join(ROOT, 'dist-types', PACKAGE);
const ENTRIES = { report: 'index', 'report-testUtils': 'testUtils/index' };

for (const [reportFileName, entry] of Object.entries(ENTRIES)) {
  const declarations = join(TYPES, 'src', `${entry}.d.ts`);
  const config = ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(FOLDER, 'package.json'),
    configObject: {
      projectFolder: FOLDER,
      mainEntryPointFilePath: declarations,
      compiler: {
        overrideTsconfig: {
          files: [declarations],
          compilerOptions: {
            module: 'esnext',
            moduleResolution: 'bundler',
            target: 'es2024',
            skipLibCheck: true,
          },
        },
      },
      apiReport: {
        enabled: true,
        reportFileName,
        reportFolder: FOLDER,
        reportTempFolder: TYPES,
      },
      newlineKind: 'lf',
      // Only a change to a report fails the check.
      messages: {
        extractorMessageReporting: {
          default: { logLevel: ExtractorLogLevel.None },
        },
        tsdocMessageReporting: {
          default: { logLevel: ExtractorLogLevel.None },
        },
      },
    },
  });
  const localBuild = process.argv.includes('--write');
  if (!Extractor.invoke(config, { localBuild }).succeeded) {
    console.error('If the change is meant, run: npm run docs:reports');
    process.exitCode = 1;
  }
}
