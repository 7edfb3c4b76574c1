import { constraintsJsonSchema } from '@faultline/core';
import { repoPath } from '@faultline/test-support';
import { writeFileSync } from 'node:fs';

writeFileSync(
  repoPath('docs/constraints.schema.json'),
  `${JSON.stringify(constraintsJsonSchema(), null, 2)}\n`,
);
