import {
  describeWith,
  serve,
  sharedPath,
  waitFor,
} from '@faultline/test-support';
import { globSync, readFileSync } from 'node:fs';
import { parseAllDocuments } from 'yaml';
import { Portal } from '../support/portal';

const folder = sharedPath('data/catalog');
const LOCATIONS = [
  // Its index files name files that the copy lacks, which fails their whole location.
  'backstage-examples/all-apis.yaml',
  'backstage-examples/components/*.yaml',
  'backstage-examples/all-resources.yaml',
  'enterprise/enterprise-catalog-index.yaml',
  'tanzu-demos/system-polyglot-demo-apps.yml',
  'tanzu-demos/system-where-for-dinner.yml',
];

function servicesInFiles() {
  const entities = globSync(`${folder}/**/*.{yaml,yml}`)
    .flatMap(file => parseAllDocuments(readFileSync(file, 'utf8')))
    .map(document => document.toJS())
    .filter(entity => ['Component', 'Resource'].includes(entity?.kind));
  return new Set(
    entities.map(({ kind, metadata }) =>
      `${kind}:default/${metadata.name}`.toLowerCase(),
    ),
  );
}

describeWith(
  { shared: true },
  'the public catalogs, with no chaos configuration',
  () => {
    let github;
    let portal;
    let ranking;
    const get = path => portal.call(path);

    beforeAll(async () => {
      // Some APIs take their definitions from the web. The portal reads no other host than GitHub.
      github = await serve((_, response) => response.end('openapi: 3.0.0'));
      portal = await Portal.start({
        config: {
          chaos: null,
          integrations: {
            github: [
              {
                host: 'github.com',
                apiBaseUrl: github.url,
                rawBaseUrl: github.url,
              },
            ],
          },
          catalog: {
            locations: LOCATIONS.map(file => ({
              type: 'file',
              target: `${folder}/${file}`,
            })),
          },
        },
      });
      const expected = servicesInFiles();
      ranking = await waitFor(
        `all ${expected.size} services to be ranked`,
        async () => {
          const page = await get('/ranking?limit=1000');
          const ranked = new Set(page.items.map(place => place.entityRef));
          const missing = [...expected].filter(ref => !ranked.has(ref));
          if (missing.length > 0) throw new Error(`missing ${missing}`);
          return page;
        },
        { timeoutMs: 200_000, intervalMs: 1000 },
      );
    }, 320_000);
    afterAll(async () => {
      await portal?.stop();
      await github?.close();
    });

    it('are ranked with a reason for each place, and none as safe', () => {
      expect(ranking.total).toBeGreaterThan(170);
      expect(ranking.warnings).toEqual([]);
      expect(
        ranking.items.filter(place => !(place.risk > 0 && place.reasoning)),
      ).toEqual([]);
    });

    it('put first what most others depend on', () => {
      expect(ranking.items[0]).toMatchObject({
        entityRef: 'component:default/kubernetes',
        owner: expect.stringMatching(/^group:default\//),
      });
    });

    it('give edges from dependsOn and through APIs', async () => {
      const dependenciesOf = async name =>
        (await get(`/ranking/service?entityRef=${name}`)).dependencies.map(
          each => each.entityRef,
        );
      expect(await dependenciesOf('artist-lookup')).toEqual([
        'resource:default/artists-db',
      ]);
      expect(await dependenciesOf('wayback-search')).toEqual([
        'component:default/wayback-archive',
      ]);
    });
  },
);
