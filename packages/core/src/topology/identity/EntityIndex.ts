import {
  ANNOTATIONS,
  KUBERNETES_ANNOTATIONS,
  Service,
} from '@faultline/plugin-chaos-common';
import { nameForms, normaliseName, spellingOf } from '../normaliseName';
import { Claims } from './Claims';
import { withoutEnvironment, withoutPort } from './namespaces';

const withoutSeparators = (name: string): string =>
  normaliseName(name).replace(/[-_.]/g, '');
const stem = (name: string): string =>
  withoutSeparators(name).replace(/(service|svc|server|api|app)$/, '');
const placeKey = (name: string, namespace: string): string =>
  `${withoutEnvironment(namespace) || namespace}/${withoutSeparators(name)}`;

export function aliasesOf(service: Service): string[] {
  return String(service.annotations[ANNOTATIONS.aliases] ?? '')
    .split(',')
    .map(alias => alias.trim())
    .filter(Boolean);
}

/** The ids of the catalog's services, by every name that their entities give them. */
export class EntityIndex {
  /** Those of the catalog, of its Kubernetes annotations, and its systems. */
  readonly namespaces = new Set<string>();
  /** By id, the Kubernetes namespace that an entity states. */
  readonly homes = new Map<string, string>();
  private readonly exact = new Map<string, string>();
  private readonly annotated = new Claims();
  private readonly deployed = new Claims();
  private readonly placed = new Claims();
  private readonly loose = new Claims();
  private readonly stems = new Claims();

  add(service: Service & { entityRef: string }, name: string): void {
    const { id, entityRef, system = '', annotations } = service;
    const annotation = (key: string): string =>
      spellingOf(String(annotations[key] ?? ''));
    const aliases = aliasesOf(service).map(spellingOf);
    const kubernetesId = annotation(KUBERNETES_ANNOTATIONS.id);
    this.exact.set(id, id).set(entityRef, id);
    for (const alias of aliases) this.annotated.add(alias, id);
    this.deployed.add(kubernetesId, id);
    this.deployed.add(withoutPort(annotation(ANNOTATIONS.host)), id);
    this.loose.add(withoutSeparators(name), id);
    this.stems.add(stem(name), id);

    const stated = annotation(KUBERNETES_ANNOTATIONS.namespace);
    if (stated) this.homes.set(id, stated);
    const own = entityRef.split(/[:/]/)[1];
    const namespaces = [
      stated,
      stated && own === 'default' ? '' : own,
      system.slice(system.indexOf('/') + 1),
    ];
    for (const namespace of namespaces.filter(Boolean)) {
      this.namespaces.add(namespace);
      for (const each of [name, kubernetesId, ...aliases].filter(Boolean))
        this.placed.add(placeKey(each, namespace), id);
    }
  }

  /** By its name, reference or annotations, to the letter. */
  spelled(name: string): string | undefined {
    return (
      this.exact.get(name) ??
      this.annotated.get(name) ??
      this.deployed.get(withoutPort(name))
    );
  }

  /** Also without versions, pod hashes and separators. */
  called(name: string): string | undefined {
    for (const form of nameForms(name)) {
      const id = this.spelled(form);
      if (id !== undefined) return id;
    }
    return this.loose.get(withoutSeparators(name));
  }

  /** The one of this name that the catalog puts in this namespace. */
  calledIn(name: string, namespace: string): string | undefined {
    return this.placed.get(placeKey(name, namespace));
  }

  /** One whose name is too different to match, but close enough to suggest. */
  resembling(name: string): string | undefined {
    return this.stems.get(stem(name));
  }
}
