import { clusterHost } from '@faultline/core';
import { KUBERNETES_ANNOTATIONS, Place } from '@faultline/plugin-chaos-common';

const EQUALITY =
  /^\s*([\w./-]+)\s*(?:==?\s*([\w.-]+)|in\s*\(\s*([\w.-]+)\s*\))\s*$/;

/** Each holds for every service, in place of what the catalog says. */
export interface TargetFlags {
  namespace?: string;
  label?: string;
}

type Known = Pick<Place, 'service' | 'entityRef' | 'runsAt'>;

export interface ManifestTarget {
  name: string;
  namespace: string;
  labels: Record<string, string>;
}

export function kubernetesName(text: string, length = 63): string {
  return text
    .normalize('NFC')
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, length)
    .replace(/^-|-$/g, '');
}

/** An entity goes by its own name. Any other id may hold its namespace, as `cart.shop` does. */
function namesOf({ service, entityRef }: Known): {
  name: string;
  namespace?: string;
} {
  return entityRef
    ? { name: entityRef.slice(entityRef.indexOf('/') + 1) }
    : clusterHost(`${service}.svc`) ?? { name: service };
}

/** Tells where a service's pods are, and how its callers address it. */
export class ManifestTargets {
  private readonly byId: Map<string, Place>;
  private readonly sharers: Map<string, Place[]>;

  constructor(places: Place[], private readonly flags: TargetFlags) {
    this.byId = new Map(places.map(place => [place.service, place]));
    this.sharers = Map.groupBy(places, place => this.signatureOf(place));
  }

  podsOf(place: Place): ManifestTarget | { whyNot: string } {
    const labels = this.labelsOf(place);
    if (!labels)
      return {
        whyNot: `Its ${KUBERNETES_ANNOTATIONS.selector} is not a list of key=value, which is all that a manifest takes. Give --label.`,
      };
    const other = this.sharers
      .get(this.signatureOf(place))!
      .find(
        each => each !== place && namesOf(each).name === namesOf(place).name,
      );
    if (other)
      return {
        whyNot: `It shares its name with ${other.service}, and nothing tells their pods apart. Give each entity a ${KUBERNETES_ANNOTATIONS.namespace} or ${KUBERNETES_ANNOTATIONS.id}.`,
      };
    return {
      name: namesOf(place).name,
      namespace: this.namespaceOf(place),
      labels,
    };
  }

  hostOf(service: string): string {
    const place: Known = this.byId.get(service) ?? { service };
    const { entityRef, runsAt } = place;
    if (runsAt?.host) return runsAt.host.replace(/:\d+$/, '').toLowerCase();
    // A peer goes by its host, or by `redis@ADDRESS`.
    if (!entityRef && service.includes('.')) return service.split('@').at(-1)!;
    const name = kubernetesName(
      runsAt?.id?.toLowerCase() ?? namesOf(place).name,
    );
    return `${name}.${this.namespaceOf(place)}.svc.cluster.local`;
  }

  private namespaceOf(place: Known): string {
    return (
      this.flags.namespace ??
      place.runsAt?.namespace ??
      namesOf(place).namespace ??
      'default'
    );
  }

  private labelsOf(place: Known): Record<string, string> | undefined {
    const { label } = this.flags;
    const { selector, id } = place.runsAt ?? {};
    if (label || !(selector || id))
      return { [label ?? 'app']: namesOf(place).name };
    if (!selector) return { [KUBERNETES_ANNOTATIONS.id]: id! };
    const terms = selector.split(',').map(term => EQUALITY.exec(term));
    return terms.every(term => term !== null)
      ? Object.fromEntries(
          terms.map(([, key, value, only]) => [key, value ?? only]),
        )
      : undefined;
  }

  private signatureOf(place: Known): string {
    return JSON.stringify([this.namespaceOf(place), this.labelsOf(place)]);
  }
}
