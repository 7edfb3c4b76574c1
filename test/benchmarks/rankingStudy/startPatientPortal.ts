import { ANNOTATIONS } from '@faultline/plugin-chaos-common';
import { repoPath } from '@faultline/test-support';
import { merge } from 'lodash';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parse } from 'yaml';
import { Portal } from '../../support/portal';
import { quickDrills } from '../../support/quickDrills';
import { RunningSandbox } from '../../support/sandbox';

/** A portal for quick drills with no bound on latency, which a busy machine would break. Its files go in `folder`. */
export async function startPatientPortal(
  sandbox: RunningSandbox,
  folder: string,
): Promise<Portal> {
  const read = (path: string) => readFile(repoPath(path), 'utf8');
  const catalog = join(folder, 'catalog.yaml');
  const lines = (await read('examples/catalog/all.yaml')).split('\n');
  await writeFile(
    catalog,
    lines.filter(line => !line.includes(ANNOTATIONS.maxP99Ms)).join('\n'),
  );
  const constraints = join(folder, 'constraints.json');
  const quick = parse(await read('test/support/quickConstraints.yaml'));
  delete quick.hypothesis.maxP99Ms;
  await writeFile(constraints, JSON.stringify(quick));
  return Portal.start({
    config: merge(quickDrills(sandbox), {
      catalog: { locations: [{ type: 'file', target: catalog }] },
      chaos: {
        constraints,
        drills: {
          sampleSeconds: 1,
          requestTimeoutSeconds: 10,
          removalSeconds: 60,
          recovery: { maxSeconds: 60 },
        },
      },
    }),
  });
}
