import { fileSchemas } from '@faultline/core';
import { repoPath } from '@faultline/test-support';
import { writeFileSync } from 'node:fs';

for (const [name, schema] of Object.entries(fileSchemas()))
  writeFileSync(repoPath('docs', name), `${JSON.stringify(schema, null, 2)}\n`);
