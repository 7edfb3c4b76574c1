import { readdirSync, readFileSync } from 'node:fs';
import { fileSchemas, YamlFile } from '@faultline/core';
import {
  experimentFileSchema,
  gatePolicySchema,
} from '@faultline/plugin-chaos-common';
import { repoPath } from '@faultline/test-support';
import Ajv from 'ajv';
import { parse } from 'yaml';

const read = (...path: string[]) => readFileSync(repoPath(...path), 'utf8');
const EXAMPLES = 'examples/catalog/chaos/checkout';

describe.each([
  [
    'experiment.schema.json',
    experimentFileSchema,
    'experiment-files.md',
    [
      '{ target: cart }',
      '{ target: cart, fault: flood }',
      '{ target: cart, fault: { type: partition, latencyMs: 5 } }',
      '{ target: cart, fault: { type: latency, latencyMs: soon } }',
      '{ version: 2, target: cart, fault: pod-kill }',
    ],
  ],
  [
    'gate.schema.json',
    gatePolicySchema,
    'gate.md',
    ['{}', '{ requires: { onereplica: true } }'],
  ],
])('docs/%s', (name, schema, page, wrong) => {
  const published = JSON.parse(read('docs', name));
  const validate = new Ajv().compile(published);

  it('is what `npm run docs:files` writes', () => {
    expect(published).toEqual(fileSchemas()[name]);
  });

  it("accepts the examples and the manual's file, as the reader does", () => {
    const manual = /```yaml\n(# yaml-language-server[^`]+)```/.exec(
      read('docs', page),
    )![1];
    const examples = readdirSync(repoPath(EXAMPLES))
      .map(file => read(EXAMPLES, file))
      .filter(text => text.includes(name));
    expect(examples).not.toEqual([]);
    for (const text of [manual, ...examples]) {
      expect(() => new YamlFile('f', text, schema)).not.toThrow();
      validate(parse(text));
      expect(validate.errors).toBeNull();
    }
  });

  it.each(wrong)('rejects %s, as the reader does', text => {
    expect(() => new YamlFile('f', text, schema)).toThrow();
    expect(validate(parse(text))).toBe(false);
  });
});
