import { ObservedTopology, Service } from '@faultline/plugin-chaos-common';
import { nameForms, normaliseName, spellingOf } from '../normaliseName';
import { Claims } from './Claims';
import { copiedNamespaces } from './copiedNamespaces';
import { EntityIndex } from './EntityIndex';
import {
  clusterHost,
  halvesOf,
  isOutsideDomain,
  NameInNamespace,
  withoutEnvironment,
} from './namespaces';
import { separateNamesakes } from './separateNamesakes';
import { sidecarNamespaces, Sighted, sightedIn } from './sightedIn';

/** Even a name of our own with one of these is a domain. */
const DOMAIN = /^(com|net|org|io|ai|co)$/;
const STORE_TYPE = /data|db|stor|cache/i;

export interface Identified extends Sighted {
  id: string;
  /** Whether an alias or the catalog gives its place to this service. */
  isPlaced: boolean;
  /** The Kubernetes namespace that its entity states, where that is not its own. */
  expectedIn?: string;
}

/** What all sources together show of Kubernetes namespaces, each without its environment. */
interface Places {
  originalOf(namespace?: string): string;
  /** Those in which a traced service runs. */
  traced: Set<string>;
  /** Those that an entity states. */
  stated: Set<string>;
}

function namespacesOf({ namespace, kubernetesNamespace }: Sighted): string[] {
  return [namespace ?? [], kubernetesNamespace ?? []].flat();
}

function firstOf<Item>(
  items: Item[],
  find: (item: Item) => string | undefined,
): string | undefined {
  return items.map(find).find(id => id !== undefined);
}

/** The services of a topology, and the one place that decides which of them a name from any source means. */
export class ServiceDirectory {
  readonly services = new Map<string, Service>();
  private readonly aliases: Map<string, string>;
  private readonly entities = new EntityIndex();
  /** The further names that sources have shown a service to have. */
  private readonly seenAs = new Claims();
  private namespaces = this.entities.namespaces;
  private readonly resolved = new Map<string, string | undefined>();

  constructor(aliases: Record<string, string>) {
    this.aliases = new Map(
      Object.entries(aliases).map(([name, to]) => [spellingOf(name), to]),
    );
  }

  /** Every entity is added before the first name is looked up. */
  addEntity(service: Service & { entityRef: string }, name: string): void {
    this.services.set(service.id, service);
    this.entities.add(service, name);
  }

  /** The id of the service with this name, if there is one. */
  resolve(name: string): string | undefined {
    if (!this.resolved.has(name)) this.resolved.set(name, this.lookUp(name));
    return this.resolved.get(name);
  }

  /** Like `resolve`, but a name that nothing has yet becomes a service. */
  include(name: string): string {
    return this.ensure(
      this.resolve(name) ?? normaliseName(this.aliasOf(name) ?? name),
    );
  }

  /** Whether a name such as `search/api` resolves to an entity that states another namespace. */
  isElsewhere(name: string): boolean {
    const id = this.resolve(name);
    const parts = this.named(name) === undefined && this.partsOf(name);
    return Boolean(
      parts &&
        this.otherHome(id, parts.namespace) &&
        this.entities.calledIn(parts.name, parts.namespace) !== id,
    );
  }

  /** An entity whose name is too different to match, but close enough to suggest. */
  resembling(name: string): Service | undefined {
    return this.services.get(this.entities.resembling(name) ?? '');
  }

  /** For each source, the service behind each of its names. Only all sources together show which are namesakes. */
  identify(sources: ObservedTopology[]): Map<string, Identified>[] {
    const sighted = sources.map(sightedIn);
    const all = sighted.flatMap(each => [...each.values()]);
    this.namespaces = new Set([
      ...this.entities.namespaces,
      ...all.flatMap(namespacesOf),
      ...sources.flatMap((each, at) => sidecarNamespaces(each, sighted[at])),
    ]);
    const traced = new Set(all.filter(s => !s.type).map(s => s.name));
    for (const each of all) this.settleName(each, traced);
    // A peer may be called by the name of a traced service's workload.
    const workloads = new Claims();
    for (const { workload, name } of all) workloads.add(workload, name);
    for (const each of all.filter(s => s.type && !traced.has(s.name)))
      each.name = workloads.get(each.name) ?? each.name;

    const placed = new Set(
      all.filter(s => this.placed(s)).map(s => normaliseName(s.name)),
    );
    const originalOf = copiedNamespaces(
      all,
      name => !placed.has(name) && this.runsAnywhere(name),
    );
    const places = {
      originalOf,
      traced: new Set(
        all.filter(s => !s.type).map(s => originalOf(s.kubernetesNamespace)),
      ),
      stated: new Set([...this.entities.homes.values()].map(originalOf)),
    };
    const ids = new Map<Sighted, string>();
    for (const [name, group] of Map.groupBy(all, s => normaliseName(s.name)))
      this.chooseIds(name, separateNamesakes(group, originalOf), places, ids);
    const withSpans = new Set(all.filter(s => !s.type).map(s => ids.get(s)));
    for (const each of all) {
      const service = this.services.get(this.ensure(ids.get(each)!))!;
      if (!service.entityRef && !withSpans.has(service.id))
        service.type ??= each.type;
      for (const name of [each.spelling, each.workload])
        this.seenAs.add(name, service.id);
      for (const namespace of namespacesOf(each))
        this.seenAs.add(`${namespace}/${normaliseName(each.name)}`, service.id);
    }
    this.resolved.clear();
    const identified = (each: Sighted): Identified => {
      const id = ids.get(each)!;
      const isPlaced = this.placed(each) === id;
      const expectedIn = isPlaced
        ? undefined
        : this.otherHome(id, each.kubernetesNamespace, originalOf);
      return { ...each, id, isPlaced, expectedIn };
    };
    return sighted.map(
      each => new Map([...each].map(([key, s]) => [key, identified(s)])),
    );
  }

  private ensure(id: string): string {
    if (this.services.has(id)) return id;
    this.services.set(id, { id, annotations: {} });
    this.resolved.clear();
    return id;
  }

  private aliasOf(name: string): string | undefined {
    return firstOf(nameForms(name), form => this.aliases.get(form));
  }

  private named(name: string): string | undefined {
    const id = normaliseName(name);
    return (
      this.entities.called(name) ??
      this.services.get(id)?.id ??
      this.seenAs.get(id)
    );
  }

  /** `shop/cart`, `cart.shop`, or a host of the cluster. A host's own namespace counts before a label's. */
  private partsOf(spelled: string): NameInNamespace | undefined {
    const spelling = spellingOf(spelled);
    const [, namespace, name = spelling] =
      /^([^:/]+)\/(.+)$/.exec(spelling) ?? [];
    const labelled = namespace ? { name, namespace } : undefined;
    if (labelled && (this.aliasOf(name) ?? this.named(name))) return labelled;
    const halves = halvesOf(name);
    const isOurs =
      halves &&
      (this.namespaces.has(halves.namespace) ||
        !isOutsideDomain(halves.namespace));
    return isOurs ? halves : clusterHost(name) ?? labelled;
  }

  /** The Kubernetes namespace that the entity states, if it is not this one in another environment. */
  private otherHome(
    id = '',
    namespace?: string,
    originalOf: Places['originalOf'] = withoutEnvironment,
  ): string | undefined {
    const home = this.entities.homes.get(id);
    const [stated, seen] = [originalOf(home), originalOf(namespace)];
    return stated && seen && stated !== seen ? home : undefined;
  }

  private lookUp(spelled: string): string | undefined {
    const meant = this.aliasOf(spelled) ?? spelled;
    const whole = this.named(meant);
    const parts = whole === undefined && this.partsOf(meant);
    if (!parts) return whole;
    const name = this.aliasOf(parts.name) ?? parts.name;
    return (
      this.seenAs.get(`${parts.namespace}/${normaliseName(name)}`) ??
      this.entities.calledIn(name, parts.namespace) ??
      this.named(name)
    );
  }

  /** Applies aliases, and takes a namespace off the name where there is evidence that it is one. */
  private settleName(sighted: Sighted, traced: Set<string>): void {
    const alias = this.aliasOf(sighted.spelling);
    if (alias) sighted.name = sighted.spelling = spellingOf(alias);
    const halves = halvesOf(sighted.name);
    if (halves && this.entities.called(sighted.name) === undefined) {
      const { name, namespace } = halves;
      const isEntity = this.entities.called(name) !== undefined;
      // Nobody's database or broker answers at the top of a domain.
      const isDomain =
        sighted.type === 'external'
          ? isOutsideDomain(namespace)
          : DOMAIN.test(namespace);
      const isKnown = isEntity || (sighted.type && traced.has(name));
      if ((isKnown && !isDomain) || this.namespaces.has(namespace)) {
        sighted.name = name;
        sighted.kubernetesNamespace ??= namespace;
      }
    }
    if (!alias) sighted.name = this.aliasOf(sighted.name) ?? sighted.name;
    if (sighted.isDatabaseName && this.isProgram(sighted.name, traced))
      sighted.name += '-db';
  }

  /** Whether the name is an entity's that does not tie itself to one Kubernetes namespace. */
  private runsAnywhere(name: string): boolean {
    const id = this.entities.called(name);
    return id !== undefined && !this.entities.homes.has(id);
  }

  private isProgram(name: string, traced: Set<string>): boolean {
    const { entityRef, type = '' } =
      this.services.get(this.entities.called(name) ?? '') ?? {};
    return entityRef
      ? entityRef.startsWith('component:') && !STORE_TYPE.test(type)
      : traced.has(name);
  }

  /** The service that an alias or the catalog gives for this name in this place. */
  private placed(sighted: Sighted): string | undefined {
    const { name, spelling, address } = sighted;
    const namespaces = namespacesOf(sighted);
    const spellings = [
      ...(spelling.startsWith(`${name}.`) ? [spelling] : []),
      ...namespaces.flatMap(each => [`${each}/${name}`, `${name}.${each}`]),
      ...(address ? [`${name}@${address}`, address] : []),
    ];
    const alias = firstOf(spellings, each => this.aliases.get(each));
    if (alias) return this.entities.called(alias) ?? normaliseName(alias);
    return (
      firstOf(spellings, each => this.entities.spelled(each)) ??
      firstOf(namespaces, each => this.entities.calledIn(name, each))
    );
  }

  /** The entity that is named after its workload, or like `billing-api`. */
  private renamed(sighted: Sighted): string | undefined {
    const { name, workload = name } = sighted;
    return firstOf(
      [
        ...(workload === name ? [] : [workload]),
        ...namespacesOf(sighted).map(each => `${each}-${name}`),
      ],
      each => this.entities.called(each),
    );
  }

  /**
   * An entity often states its test namespace, while the traces come from another. So another namespace
   * shows a namesake only if the traces have the entity's too, or the catalog gives this one to others.
   */
  private isNamesakeOf(
    id: string | undefined,
    { kubernetesNamespace }: Sighted,
    { originalOf, traced, stated }: Places,
  ): boolean {
    const home = this.otherHome(id, kubernetesNamespace, originalOf);
    return (
      home !== undefined &&
      (traced.has(originalOf(home)) ||
        stated.has(originalOf(kubernetesNamespace)))
    );
  }

  private chooseIds(
    name: string,
    bySuffix: Map<string, Sighted[]>,
    places: Places,
    ids: Map<Sighted, string>,
  ): void {
    const unplaced = bySuffix.get('') ?? [];
    const otherwise = firstOf(unplaced, each => this.renamed(each)) ?? name;
    const placed = new Set(unplaced.map(each => this.placed(each)));
    for (const each of unplaced) {
      const called = this.entities.called(each.name);
      const own =
        !placed.has(called) && this.isNamesakeOf(called, each, places)
          ? this.renamed(each) ??
            `${name}.${places.originalOf(each.kubernetesNamespace)}`
          : called;
      ids.set(each, this.placed(each) ?? own ?? otherwise);
    }
    const namesakes = [...bySuffix].filter(([suffix]) => suffix);
    const matches = namesakes.map(
      ([, members]) =>
        firstOf(members, each => this.placed(each)) ??
        firstOf(members, each => this.renamed(each)),
    );
    // An entity that nothing places is the one that is left, or all that differ only by address.
    const entity = this.entities.called(name);
    const left = namesakes.filter((_, at) => matches[at] === undefined);
    const isEntity =
      !matches.includes(entity) &&
      (left.length === 1 || left.every(([suffix]) => suffix[0] === '@')) &&
      !left.some(([, members]) =>
        members.some(each =>
          this.otherHome(entity, each.kubernetesNamespace, places.originalOf),
        ),
      );
    namesakes.forEach(([suffix, members], at) => {
      const id =
        matches[at] ?? (isEntity ? entity : undefined) ?? name + suffix;
      for (const each of members)
        ids.set(each, (each.address && this.placed(each)) || id);
    });
  }
}
