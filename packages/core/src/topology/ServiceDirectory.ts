import { ANNOTATIONS, Service } from '@faultline/plugin-chaos-common';
import { nameForms, normaliseName } from './normaliseName';

const KUBERNETES_ID = 'backstage.io/kubernetes-id';

/** Names that lead to a service. One that several services claim leads nowhere. */
class Claims {
  private readonly ids = new Map<string, string | undefined>();

  add(name: string | undefined, id: string): void {
    if (!name) return;
    const contested = this.ids.has(name) && this.ids.get(name) !== id;
    this.ids.set(name, contested ? undefined : id);
  }

  get(name: string): string | undefined {
    return this.ids.get(name);
  }
}

const plain = (name: string): string => nameForms(name)[0];
const withoutPort = (name: string): string => name.replace(/:\d+$/, '');
const withoutSeparators = (name: string): string =>
  normaliseName(name).replace(/[-_.]/g, '');
const stem = (name: string): string =>
  withoutSeparators(name).replace(/(service|svc|server|api|app)$/, '');
/** `cart` of `cart.shop` or of `cart.shop.svc.cluster.local:80`. `cart.com` is somebody else's. */
const inCluster = (name: string): string =>
  withoutPort(name).replace(
    /^([^.]+)\.(?!(?:com|net|org|io|ai|co)$)[a-z][^.]*(\.svc(\..*)?)?$/,
    '$1',
  );

export function aliasesOf(service: Service): string[] {
  return String(service.annotations[ANNOTATIONS.aliases] ?? '')
    .split(',')
    .map(alias => alias.trim())
    .filter(Boolean);
}

/** The services of a topology, and which of them a name from a trace or an incident means. */
export class ServiceDirectory {
  readonly services = new Map<string, Service>();
  private readonly aliases: Map<string, string>;
  private readonly exact = new Map<string, string>();
  private readonly annotated = new Claims();
  private readonly deployed = new Claims();
  private readonly loose = new Claims();
  private readonly stems = new Claims();
  private readonly resolved = new Map<string, string>();

  constructor(aliases: Record<string, string>) {
    this.aliases = new Map(
      Object.entries(aliases).map(([name, target]) => [plain(name), target]),
    );
  }

  /** Every entity is added before the first name is looked up. */
  addEntity(service: Service & { entityRef: string }, name: string): void {
    const { id, annotations } = service;
    this.services.set(id, service);
    this.exact.set(id, id).set(service.entityRef, id);
    for (const alias of aliasesOf(service))
      this.annotated.add(plain(alias), id);
    for (const key of [KUBERNETES_ID, ANNOTATIONS.host]) {
      this.deployed.add(withoutPort(plain(String(annotations[key] ?? ''))), id);
    }
    this.loose.add(withoutSeparators(name), id);
    this.stems.add(stem(name), id);
  }

  /** The id of the service with this name, if there is one. */
  resolve(name: string): string | undefined {
    const known = this.resolved.get(name);
    if (known !== undefined) return known;
    const meant = this.unalias(name);
    const id =
      this.entityNamed(meant) ?? this.services.get(normaliseName(meant))?.id;
    if (id !== undefined) this.resolved.set(name, id);
    return id;
  }

  /** Like `resolve`, but a name that nothing has yet becomes a service. */
  include(name: string, type?: string): string {
    const id = this.resolve(name) ?? normaliseName(this.unalias(name));
    const service = this.services.get(id) ?? { id, annotations: {} };
    if (!service.entityRef) service.type ??= type;
    this.services.set(id, service);
    return id;
  }

  /** An entity whose name is too different to match, but close enough to suggest. */
  resembling(name: string): Service | undefined {
    return this.services.get(this.stems.get(stem(name)) ?? '');
  }

  private unalias(name: string): string {
    const form = nameForms(name).find(each => this.aliases.has(each));
    return form === undefined ? name : this.aliases.get(form)!;
  }

  private entityNamed(name: string): string | undefined {
    return this.entityCalled(name) ?? this.entityCalled(inCluster(plain(name)));
  }

  private entityCalled(name: string): string | undefined {
    for (const form of nameForms(name)) {
      const id =
        this.exact.get(form) ??
        this.annotated.get(form) ??
        this.deployed.get(withoutPort(form));
      if (id !== undefined) return id;
    }
    return this.loose.get(withoutSeparators(name));
  }
}
