import { listed } from '@faultline/core';
import {
  Deployment,
  looksLikeProduction,
} from '@faultline/plugin-chaos-common';
import { escapeRegex } from '../../promql/promql';
import { POD_LABELS } from './identities';
import { findLabel, Labels, labelsOf, Matcher, valuesOf } from './MetricSample';

/** The most telling first: a scrape's own `namespace` may be that of a collector or a proxy. */
const NAMESPACE_LABELS = [
  'k8s_namespace_name',
  'exported_namespace',
  'kubernetes_namespace',
  'namespace',
];
const OTHER_PLACE_LABELS = [
  'cluster',
  'cluster_name',
  'cluster_id',
  'k8s_cluster_name',
  'deployment_environment_name',
  'deployment_environment',
  'environment',
  'env',
  'service_namespace',
];
const JOB_LABELS = ['exported_job', 'job'];
const INSTANCE_LABELS = ['exported_instance', 'instance'];

/** The labels by which `separateNamesakes` tells one place from another. */
export const PLACE_LABELS = [
  ...NAMESPACE_LABELS,
  ...OTHER_PLACE_LABELS,
  ...JOB_LABELS,
  ...INSTANCE_LABELS,
  ...POD_LABELS,
];

export interface Place {
  deployment: Deployment;
  environment: string;
  /** The label that holds the service's own namespace, where that is known. False where none does. */
  namespaceLabel?: string | false;
  /** Whether another namespace in the scrape's labels rules a series out. */
  isScrapedItself: boolean;
  /** The labels of its `target_info`, where OpenTelemetry keeps where each instance runs. */
  resources: Labels[];
}

export type Separation =
  | { where: Matcher[] }
  /** All of them are a namesake's. */
  | { where?: undefined; ambiguity?: undefined }
  | { where?: undefined; ambiguity: string };

interface Row {
  labels: Labels;
  own: Labels;
}

/** Outside Kubernetes, no label is expected to hold the namespace. */
const hasNamespace = ({ kind }: Deployment): boolean => kind !== 'Hosts';

function withResources(all: Labels[], resources: Labels[]): Row[] {
  const keyOf = (labels: Labels): string =>
    [...JOB_LABELS, ...INSTANCE_LABELS].map(name => labels[name]).join('\n');
  const byInstance = new Map(resources.map(labels => [keyOf(labels), labels]));
  return all.map(own => ({
    own,
    labels: { ...byInstance.get(keyOf(own)), ...own },
  }));
}

/** Which of a label's several values is this workload's. */
function ownValue(
  rows: Row[],
  label: string,
  { deployment, environment }: Place,
): string | undefined {
  const values = valuesOf(rows, label);
  const podLabel = findLabel(POD_LABELS, labelsOf(rows)) ?? '';
  const ofOurPods = valuesOf(
    rows.filter(({ labels }) =>
      deployment.replicas.some(({ name }) => name === labels[podLabel]),
    ),
    label,
  );
  if (ofOurPods.length === 1) return ofOurPods[0];
  return [deployment.namespace, environment]
    .map(name =>
      values.find(value => value === name || value.startsWith(`${name}/`)),
    )
    .find(Boolean);
}

/**
 * Narrows series that bear a service's name to those of the workload being drilled. Added up with
 * a namesake's in another namespace or cluster, its errors would be diluted.
 */
export function separateNamesakes(all: Labels[], place: Place): Separation {
  const { deployment } = place;
  let rows = withResources(all, place.resources);
  const present = labelsOf(rows);
  const where: Matcher[] = [];
  const keep = (label: string, value: string): void => {
    // A series that does not say where it is from may be ours.
    const isOurs = ({ labels }: Row): boolean =>
      (labels[label] || value) === value;
    const instance = findLabel(INSTANCE_LABELS, present);
    const unlabelled = rows.filter(row => !isOurs(row) && !row.own[label]);
    if (rows.some(({ own }) => own[label]))
      where.push({ label, pattern: `${escapeRegex(value)}|` });
    if (instance && unlabelled.length > 0)
      where.push({
        label: instance,
        pattern: valuesOf(unlabelled, instance).map(escapeRegex).join('|'),
        negated: true,
      });
    rows = rows.filter(isOurs);
  };

  const namespace = findLabel(
    [place.namespaceLabel || [], NAMESPACE_LABELS].flat(),
    present,
  );
  const namespaces = namespace ? valuesOf(rows, namespace) : [];
  const isItsOwn =
    place.namespaceLabel !== false &&
    (place.isScrapedItself ||
      namespace === place.namespaceLabel ||
      (namespace !== 'namespace' && namespace !== 'kubernetes_namespace'));
  if (namespaces.includes(deployment.namespace))
    keep(namespace!, deployment.namespace);
  else if (namespaces.length > 0 && isItsOwn && hasNamespace(deployment))
    return {};

  // A store that holds one cluster only has no second value to give it away.
  const pod = findLabel(POD_LABELS, present) ?? '';
  const ourPods = deployment.replicas.map(({ name }) => name);
  const isElsewhere = rows.every(
    ({ own }) => own[pod] && !ourPods.includes(own[pod]),
  );
  if (place.isScrapedItself && hasNamespace(deployment) && isElsewhere)
    return {};

  const job = findLabel(JOB_LABELS, present);
  const others = [
    namespace,
    ...OTHER_PLACE_LABELS.map(name => findLabel([name], present)),
    // OpenTelemetry's job is namespace/name.
    job && valuesOf(rows, job).every(value => value.includes('/')) && job,
  ];
  for (const label of others.flatMap(name => name || [])) {
    const values = valuesOf(rows, label);
    // No drill runs in production, so series that are only from there are a namesake's.
    const isProduction = values.length > 0 && values.every(looksLikeProduction);
    if (
      isProduction &&
      label !== job &&
      !rows.some(({ own }) => ourPods.includes(own[pod] ?? ''))
    )
      return {};
    if (values.length < 2) continue;
    const value = ownValue(rows, label, place);
    if (value === undefined)
      return { ambiguity: `${label} is ${listed(values.sort())}` };
    keep(label, value);
  }
  return { where };
}
