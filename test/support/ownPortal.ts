import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { merge } from 'lodash';
import { stringify } from 'yaml';
import { Portal } from './portal';

export const TEAM = 'team-app';

export interface Application {
  entities: object[];
  constraints: object;
  /** The only environment. */
  environment: object;
  /** An export, in any format. */
  traces?: Buffer;
  /** Merged over the rest of the `chaos` configuration. */
  chaos?: object;
  /** Backstage's integrations, and the catalog files to read through them. */
  integrations?: object;
  catalogUrls?: string[];
}

export function entity(kind: string, name: string, spec: object): object {
  return {
    apiVersion: 'backstage.io/v1alpha1',
    kind,
    metadata: { name },
    spec: { owner: TEAM, lifecycle: 'experimental', ...spec },
  };
}

/** A portal that knows one application and nothing of the shop. Its guards and margins are the product's defaults. */
export async function startOwnPortal({
  entities,
  constraints,
  environment,
  traces,
  chaos,
  integrations,
  catalogUrls = [],
}: Application): Promise<{ portal: Portal; stop(): Promise<void> }> {
  const folder = await mkdtemp(join(tmpdir(), 'faultline-application-'));
  const write = async (name: string, content: string | Buffer) => {
    await writeFile(join(folder, name), content);
    return join(folder, name);
  };
  const catalog = [
    entity('Group', TEAM, { type: 'team', children: [] }),
    entity('User', 'guest', { memberOf: [TEAM] }),
    ...entities,
  ]
    .map(item => JSON.stringify(item))
    .join('\n---\n');
  const portal = await Portal.start({
    config: {
      integrations,
      catalog: {
        locations: [
          { type: 'file', target: await write('catalog.yaml', catalog) },
          ...catalogUrls.map(target => ({ type: 'url', target })),
        ],
      },
      chaos: merge(
        {
          constraints: await write('constraints.yaml', stringify(constraints)),
          administrators: [`group:default/${TEAM}`],
          environments: { staging: environment },
          traces: {
            example: null,
            ...(traces && {
              own: { type: 'file', path: await write('traces', traces) },
            }),
          },
          incidents: null,
          // Null takes away the demonstration's own settings.
          drills: { baseline: { seconds: 15 }, guards: null, recovery: null },
        },
        chaos,
      ),
    },
  });
  return {
    portal,
    async stop() {
      await portal.stop();
      await rm(folder, { recursive: true });
    },
  };
}
