import { repoPath } from '@faultline/test-support';
import { readFileSync } from 'node:fs';
import { parseAllDocuments } from 'yaml';
import { readVariant } from './readVariant';
import { renderKubernetes } from './renderKubernetes';

const entities = parseAllDocuments(
  readFileSync(repoPath('examples/catalog/all.yaml'), 'utf8'),
).map(document => document.toJS());
const named = (name: string) => entities.find(e => e.metadata.name === name);
const providerOf = (api: string) =>
  entities.find(e => e.spec.providesApis?.includes(api)).metadata.name;

describe.each(['weak', 'hardened'])('the %s variant', variant => {
  it("has the catalog's services, owners and edges", () => {
    for (const { name, owner, dependencies } of readVariant({ variant })) {
      const { dependsOn = [], consumesApis = [], ...spec } = named(name).spec;
      const declared = [
        ...dependsOn.map((ref: string) => ref.split(':')[1]),
        ...consumesApis.map(providerOf),
      ];
      expect(declared.sort()).toEqual(dependencies.sort());
      expect(spec.owner).toBe(owner);
      expect(named('guest').spec.memberOf).toContain(owner);
      expect(named('outsider').spec.memberOf).not.toContain(owner);
    }
  });

  it('renders workloads that the catalog finds, and code that fits a ConfigMap', async () => {
    const objects = await renderKubernetes({
      variant,
      namespace: 'shop',
      image: 'node:24-slim',
    });
    const workloads = objects.filter(
      ({ apiVersion }) => apiVersion === 'apps/v1',
    );
    expect(workloads).toHaveLength(14);
    for (const { metadata } of workloads) {
      const id = metadata.labels!['backstage.io/kubernetes-id'];
      expect(named(metadata.name).metadata.annotations).toMatchObject({
        'backstage.io/kubernetes-id': id,
      });
    }
    const code = objects.find(({ kind }) => kind === 'ConfigMap')!;
    expect(Buffer.byteLength(JSON.stringify(code))).toBeLessThan(900_000);
  });
});

it('names a service that the shop does not have', () => {
  expect(() => readVariant({ variant: 'weak', services: ['till'] })).toThrow(
    'The shop has no "till"',
  );
});
