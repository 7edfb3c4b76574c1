import { Deployment } from '@faultline/plugin-chaos-common';
import { escapeRegex, promqlString } from '../../../promql/promql';
import { ServiceLabels } from '../../../promql/ServiceLabels';
import {
  NAME_LABELS,
  NAMESPACE_LABELS,
  PLACE_LABELS,
  POD_LABELS,
  WORKLOAD_LABELS,
} from './labelNames';
import { Labels, matches, siblingsPattern } from '../Matcher';

/** The workload that some labels name, and the label that says so. */
export interface Naming {
  deployment: Deployment;
  label: string;
}

const REPLICA_LABELS = [...POD_LABELS, 'instance'];
/** Traefik writes a service as `name@provider`. */
const PROVIDER = /@\w+$/;

function patternOf({ kind, name, replicas }: Deployment): string {
  const patterns = replicas.map(({ name: pod }) =>
    kind === 'Deployment' &&
    pod.startsWith(name) &&
    /^-[a-z0-9]+-[a-z0-9]{5}$/.test(pod.slice(name.length))
      ? siblingsPattern(pod)
      : escapeRegex(pod),
  );
  return [...new Set(patterns)].join('|');
}

function namesOf(deployment: Deployment, configured: ServiceLabels): string[] {
  const { name, service, namespace, hosts } = deployment;
  const kubernetesServices = hosts.filter(host =>
    hosts.includes(`${host}.${namespace}`),
  );
  return [
    ...new Set([
      configured.serviceValue(deployment),
      name,
      service,
      `${namespace}/${name}`,
      ...kubernetesServices,
    ]),
  ];
}

/** The ways in which labels can name the workloads in a drill's reach. */
export class ReachNames {
  /** The labels that can name a workload, the configured one first and those that name a replica last. */
  readonly naming: string[];
  readonly namespaces: string[];
  /** All that say whose a series is. */
  readonly identifying: string[];
  private readonly names: Map<Deployment, string[]>;
  private readonly patterns: Map<Deployment, string>;

  constructor(
    readonly deployments: Deployment[],
    readonly configured: ServiceLabels,
  ) {
    this.names = new Map(
      deployments.map(each => [each, namesOf(each, configured)]),
    );
    this.patterns = new Map(deployments.map(each => [each, patternOf(each)]));
    const { service, namespace } = configured.names;
    this.naming = [
      ...new Set([
        service,
        ...WORKLOAD_LABELS,
        ...NAME_LABELS,
        ...REPLICA_LABELS,
      ]),
    ];
    this.namespaces =
      namespace && !NAMESPACE_LABELS.includes(namespace)
        ? [namespace, ...NAMESPACE_LABELS]
        : NAMESPACE_LABELS;
    this.identifying = [
      ...new Set([...this.naming, ...this.namespaces, ...PLACE_LABELS]),
    ];
  }

  isReplicaLabel(label: string): boolean {
    return (
      REPLICA_LABELS.includes(label) && label !== this.configured.names.service
    );
  }

  /** Matches a workload's replicas, and those that replace them. */
  replicasPattern(deployment: Deployment): string {
    return this.patterns.get(deployment)!;
  }

  /** A PromQL matcher for the series that mention any of the workloads in this label, in whatever namespace. */
  mentionIn(label: string): string | undefined {
    const patterns = this.deployments
      .map(each =>
        this.isReplicaLabel(label)
          ? this.replicasPattern(each)
          : `(${this.names.get(each)!.map(escapeRegex).join('|')})(@\\w+)?`,
      )
      .filter(Boolean);
    return patterns.length > 0
      ? `${label}=~${promqlString(patterns.join('|'))}`
      : undefined;
  }

  mentions(labels: Labels, label: string, deployment: Deployment): boolean {
    if (!labels[label]) return false;
    return this.isReplicaLabel(label)
      ? matches(
          {
            name: label,
            value: this.replicasPattern(deployment),
            isRegex: true,
          },
          labels,
        )
      : this.names
          .get(deployment)!
          .includes(labels[label].replace(PROVIDER, ''));
  }

  namespaceLabelOf(labels: Labels): string | undefined {
    return this.namespaces.find(label => labels[label]);
  }

  isElsewhere(labels: Labels, { namespace }: Deployment): boolean {
    const label = this.namespaceLabelOf(labels);
    return label !== undefined && labels[label] !== namespace;
  }

  /** What the labels say, taken at their word. */
  namingOf(labels: Labels): Naming | undefined {
    const byConfiguration = this.deployments.find(each =>
      this.configured.belongsTo(labels, each),
    );
    if (byConfiguration)
      return {
        deployment: byConfiguration,
        label: this.configured.names.service,
      };
    const first = (names: string[]): string | undefined =>
      names.find(name => labels[name]);
    const [workload, pod] = [WORKLOAD_LABELS, POD_LABELS].map(first);
    // A pod of another workload speaks for ours only as a collector does, by its service.name.
    const name = first(
      pod ? ['service_name'] : [this.configured.names.service, ...NAME_LABELS],
    );
    for (const label of workload ? [workload] : [pod ?? 'instance', name]) {
      const deployment = this.deployments.find(
        each =>
          label &&
          this.mentions(labels, label, each) &&
          !this.isElsewhere(labels, each),
      );
      if (deployment) return { deployment, label: label! };
    }
    return undefined;
  }

  /** Whether they name a replica that no other cluster can have. A StatefulSet's are numbered alike everywhere. */
  isProof(labels: Labels): boolean {
    const deployment = this.namingOf(labels)?.deployment;
    return (
      !!deployment &&
      deployment.kind !== 'StatefulSet' &&
      deployment.replicas.some(({ name }) =>
        REPLICA_LABELS.some(label => labels[label] === name),
      )
    );
  }
}
