import { readFileSync } from 'node:fs';
import SwaggerParser from '@apidevtools/swagger-parser';
import { repoPath } from '@faultline/test-support';
import { parse } from 'yaml';
import { describeApi } from './describeApi';

// The backend's own tests check each real request and reply against it.
describe('docs/openapi.yaml', () => {
  const published = () =>
    parse(readFileSync(repoPath('docs/openapi.yaml'), 'utf8'));

  it('is what `npm run docs:api` writes', () => {
    expect(published()).toEqual(describeApi());
  });

  it('is valid OpenAPI', async () => {
    expect(await SwaggerParser.validate(published())).toMatchObject({
      openapi: '3.1.0',
    });
  });
});
