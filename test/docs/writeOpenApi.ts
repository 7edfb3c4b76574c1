import { writeFileSync } from 'node:fs';
import { repoPath } from '@faultline/test-support';
import { stringify } from 'yaml';
import { describeApi } from './describeApi';

writeFileSync(
  repoPath('docs/openapi.yaml'),
  stringify(describeApi(), { lineWidth: 0 }),
);
