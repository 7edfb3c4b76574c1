import { repoPath } from '@faultline/test-support';
import { existsSync, readFileSync } from 'node:fs';
import { FAULTS_PAGE, renderFaultsPage, RUNNERS } from './renderFaultsPage';

describe('docs/faults.md', () => {
  it('is what `npm run docs:faults` writes', () => {
    expect(readFileSync(FAULTS_PAGE, 'utf8')).toBe(renderFaultsPage());
  });

  it.each(RUNNERS)('links to a page on $name', ({ name }) => {
    expect(existsSync(repoPath('docs/runners', `${name}.md`))).toBe(true);
  });
});
