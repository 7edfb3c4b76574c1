import { readdirSync, readFileSync } from 'node:fs';
import { constraintsJsonSchema, parseConstraints } from '@faultline/core';
import { repoPath } from '@faultline/test-support';
import Ajv from 'ajv';
import { parse } from 'yaml';

const read = (...path: string[]) => readFileSync(repoPath(...path), 'utf8');

describe('docs/constraints.schema.json', () => {
  const published = JSON.parse(read('docs/constraints.schema.json'));
  const validate = new Ajv().compile(published);

  it('is what `npm run docs:constraints` writes', () => {
    expect(published).toEqual(constraintsJsonSchema());
  });

  it("accepts the examples and the manual's document, as the reader does", () => {
    const manual = /```yaml\n(# yaml-language-server[^`]+)```/.exec(
      read('docs/constraints.md'),
    )![1];
    for (const text of [
      manual,
      ...readdirSync(repoPath('examples/constraints')).map(name =>
        read('examples/constraints', name),
      ),
    ]) {
      expect(() => parseConstraints(text)).not.toThrow();
      validate(parse(text));
      expect(validate.errors).toBeNull();
    }
  });

  it.each([
    '{ fault: {} }',
    '{ faults: { pod-delete: {} } }',
    '{ faults: { cpu-stress: { loadPercent: { max: 101 } } } }',
    '{ workloads: { profiles: [] } }',
  ])('rejects %s, as the reader does', text => {
    expect(() => parseConstraints(text)).toThrow();
    expect(validate(parse(text))).toBe(false);
  });
});
