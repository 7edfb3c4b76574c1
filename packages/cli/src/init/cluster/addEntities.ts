import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readCatalogFiles } from '@faultline/connectors';
import { CatalogEntity, catalogServices, refOf } from '@faultline/core';
import {
  ClusterSurvey,
  FoundNamespace,
  FoundWorkload,
} from '@faultline/plugin-chaos-backend-module-kubernetes/survey';
import { ANNOTATIONS } from '@faultline/plugin-chaos-common';
import { App, appConfig, seenFrom } from '../app/readApp';
import { toYaml } from '../files/addToYaml';
import { Changes } from '../files/Changes';
import { YamlFiles } from '../files/YamlFiles';

const FILE = 'faultline/catalog.yaml';
const HEADING =
  '# Workloads that "faultline init" found, and the catalog lacked. Move each to its own repository in time.\n';

/** A workload, and the service that it is in the catalog. */
export interface Member extends FoundWorkload {
  id: string;
}

interface Catalog {
  entities: CatalogEntity[];
  /** False where it also reads from elsewhere, so that it may hold more. */
  isWhole: boolean;
}

async function readCatalog(changes: Changes, app: App): Promise<Catalog> {
  const config = appConfig(changes);
  const locations = [config.get('catalog', 'locations') ?? []].flat();
  const files = locations
    .filter(({ type }) => type === 'file')
    .map(({ target }) => resolve(changes.root, app.backend, String(target)))
    .filter(file => existsSync(file));
  const own = join(changes.root, FILE);
  // One by one, since a file of templates holds nothing that can be read.
  const read = await Promise.all(
    [...new Set([...files, own])].map(file =>
      readCatalogFiles([file]).catch(error => ({
        entities: [],
        warnings: [error.message],
      })),
    ),
  );
  const pointsElsewhere = read
    .flatMap(({ warnings }) => warnings)
    .some(warning => warning.includes('is no file here'));
  return {
    entities: read.flatMap(each => each.entities),
    isWhole:
      files.length === locations.length &&
      !pointsElsewhere &&
      !config.get('catalog', 'providers'),
  };
}

function entityOf(
  name: string,
  workload: string,
  namespace: string,
  owner: string,
): object {
  const annotations = {
    'backstage.io/kubernetes-namespace': namespace,
    [ANNOTATIONS.workload]: workload,
  };
  return {
    apiVersion: 'backstage.io/v1alpha1',
    kind: 'Component',
    metadata: { name, annotations },
    spec: { type: 'service', lifecycle: 'experimental', owner },
  };
}

function register(changes: Changes, app: App, catalog: Catalog): void {
  const location = { type: 'file', target: seenFrom(app.backend, FILE) };
  const path = ['catalog', 'locations'];
  if (!catalog.isWhole) {
    changes.leftToDo.push(
      `Your catalog has sources that this command cannot read. Delete from ${FILE} what it holds already, and add ${JSON.stringify(
        location,
      )} to catalog.locations.`,
    );
    return;
  }
  // A list in the local file would hide the shared one.
  const shared = new YamlFiles(changes, ['app-config.yaml']);
  const config = appConfig(changes);
  (config.get(...path) ? config : shared).include(path, [location]);
}

const theOnly = (values: (string | undefined)[]): string | undefined =>
  new Set(values).size === 1 ? values[0] : undefined;

/** Gives each workload an entity, and each namespace that needs one an owner. */
export async function addEntities(
  changes: Changes,
  app: App,
  survey: ClusterSurvey,
  namespaces: FoundNamespace[],
  givenOwner?: string,
): Promise<{ members: Member[]; owners: Map<string, string | undefined> }> {
  const catalog = await readCatalog(changes, app);
  const services = await Promise.all(
    catalogServices(catalog.entities).map(async ({ service }) => ({
      ...service,
      runs: await survey.workloadOf(service),
    })),
  );
  const groups = catalog.entities
    .map(refOf)
    .filter(ref => ref.startsWith('group:'));
  const taken = new Set(services.map(({ id }) => id));
  const members: Member[] = [];
  const owners = new Map<string, string | undefined>();
  let added = '';
  for (const namespace of namespaces) {
    const known = services.filter(
      ({ runs }) => runs?.namespace === namespace.name,
    );
    const owner =
      namespace.owner ??
      givenOwner ??
      theOnly(known.map(each => each.owner)) ??
      theOnly(groups) ??
      namespace.name;
    const isNeeded =
      !namespace.owner && namespace.workloads.some(each => !each.owner);
    owners.set(namespace.name, isNeeded ? owner : undefined);
    for (const workload of namespace.workloads) {
      const { name } = workload;
      const same = known.find(({ runs }) => runs!.name === name);
      const namesake = services.find(
        ({ id, runs, annotations }) =>
          id === name &&
          !runs &&
          !annotations['backstage.io/kubernetes-namespace'],
      );
      const free = [name, `${name}-${namespace.name}`].find(
        each => !taken.has(each) && each.length <= 63,
      );
      const id = (same ?? namesake)?.id ?? free;
      if (!id) continue;
      taken.add(id);
      members.push({ ...workload, id });
      if (same) continue;
      if (namesake)
        changes.leftToDo.push(
          `If ${namesake.entityRef} is the workload ${namespace.name}/${name}, give it the annotation "${ANNOTATIONS.workload}: ${name}".`,
        );
      else
        added += `---\n${toYaml(
          entityOf(id, name, namespace.name, workload.owner ?? owner),
        )}`;
    }
  }
  if (added) {
    changes.write(
      FILE,
      (changes.read(FILE) ?? HEADING).replace(/\n?$/, '\n') + added,
    );
    register(changes, app, catalog);
  }
  return { members, owners };
}
