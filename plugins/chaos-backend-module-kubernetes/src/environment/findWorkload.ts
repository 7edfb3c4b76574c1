import { parseEntityRef, stringifyEntityRef } from '@backstage/catalog-model';
import { ConflictError, InputError } from '@backstage/errors';
import { ANNOTATIONS, Service } from '@faultline/plugin-chaos-common';
import { meetsAll, parseSelector, Requirement } from './labelSelector';
import { KubernetesWorkload } from './KubernetesWorkload';
import { MAX_AGE, NamespaceReader } from './NamespaceReader';
import { ownerOf } from './workloadParts';

const ID = 'backstage.io/kubernetes-id';
const SELECTOR = 'backstage.io/kubernetes-label-selector';
const NAMESPACE = 'backstage.io/kubernetes-namespace';

export type Sought = Pick<
  Service,
  'id' | 'entityRef' | 'annotations' | 'owner'
>;

/** As in Backstage's Kubernetes plugin: the selector, or else the id, or else the entity's name. A workload that is named needs no label. */
function requirementsOf({ id, entityRef, annotations }: Sought): Requirement[] {
  if (annotations[SELECTOR] === undefined) {
    if (annotations[ANNOTATIONS.workload]?.trim() && !annotations[ID]?.trim())
      return [];
    const name = entityRef ? parseEntityRef(entityRef).name : id;
    return [
      { key: ID, operator: 'In', values: [annotations[ID]?.trim() || name] },
    ];
  }
  try {
    return parseSelector(annotations[SELECTOR]);
  } catch (error) {
    throw new InputError(
      `The annotation ${SELECTOR} of ${id} is refused: ${
        (error as Error).message
      }. Write a selector such as "app=${id},tier in (web,api)".`,
    );
  }
}

function asGroupRef(owner: string): string | undefined {
  try {
    return stringifyEntityRef(
      parseEntityRef(owner, {
        defaultKind: 'group',
        defaultNamespace: 'default',
      }),
    );
  } catch {
    return undefined;
  }
}

async function keepOwn(
  reader: NamespaceReader,
  { owner }: Sought,
  workloads: KubernetesWorkload[],
  signal: AbortSignal,
): Promise<KubernetesWorkload[]> {
  const group = owner && asGroupRef(owner);
  if (!group) return [];
  const owners = await Promise.all(
    workloads.map(async workload => {
      const namespace = workload.metadata!.namespace!;
      return ownerOf(
        workload,
        await reader.namespace({ namespace, maxAgeMs: MAX_AGE.live, signal }),
      );
    }),
  );
  return workloads.filter(
    (_, index) => asGroupRef(owners[index] ?? '') === group,
  );
}

function ambiguity(service: Sought, workloads: KubernetesWorkload[]): Error {
  const names = workloads
    .slice(0, 5)
    .map(
      ({ kind, metadata }) =>
        `${kind} ${metadata!.namespace}/${metadata!.name}`,
    );
  return new ConflictError(
    `${service.id} matches ${workloads.length} workloads (${names.join(
      ', ',
    )}), and a drill needs exactly one. Narrow it with the annotation ${NAMESPACE}, ${SELECTOR} or ${
      ANNOTATIONS.workload
    }.`,
  );
}

/** The one workload of a service. Annotations only ever narrow the configured namespaces. */
export async function findWorkload(
  reader: NamespaceReader,
  service: Sought,
  signal: AbortSignal,
): Promise<KubernetesWorkload | undefined> {
  const requirements = requirementsOf(service);
  const allows = (annotation: string, name: string) =>
    (service.annotations[annotation]?.trim() || name) === name;

  async function search(
    namespaces: string[],
    maxAgeMs: number,
  ): Promise<KubernetesWorkload[]> {
    const lists = await Promise.all(
      namespaces.map(namespace =>
        reader.workloads({ namespace, maxAgeMs, signal }),
      ),
    );
    return lists
      .flat()
      .filter(
        ({ metadata }) =>
          meetsAll(requirements, metadata!.labels) &&
          allows(ANNOTATIONS.workload, metadata!.name!),
      );
  }

  let namespaces = reader.namespaces.filter(name => allows(NAMESPACE, name));
  if (namespaces.length > 1) {
    // Only the namespaces that hold it need to be read at a drill's pace.
    const seen = await search(namespaces, MAX_AGE.settled);
    namespaces = [...new Set(seen.map(({ metadata }) => metadata!.namespace!))];
  }
  const found = await search(namespaces, MAX_AGE.live);
  if (found.length <= 1) return found[0];
  const own = await keepOwn(reader, service, found, signal);
  if (own.length === 1) return own[0];
  throw ambiguity(service, own.length ? own : found);
}
