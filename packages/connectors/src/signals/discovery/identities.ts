import { aliasesOf } from '@faultline/core';
import { Peer } from '@faultline/plugin-chaos-node';
import { escapeRegex } from '../../promql/promql';
import { ServiceLabels } from '../../promql/ServiceLabels';
import { Dialect, DIALECTS } from './dialects';
import { Matcher, plain } from './MetricSample';

/** One way in which a source that holds many services may name one of them. */
export interface Identity {
  matcher: Matcher;
  /** The dialects that name a service so. */
  dialects: Dialect[];
  /** Whether its series are the service's own, home-made ones included, and not a proxy's word about it. */
  isOwn: boolean;
}

export const POD_LABELS = ['pod', 'kubernetes_pod_name', 'k8s_pod_name'];
/** The most exact first. */
const NAME_LABELS = [
  'k8s_deployment_name',
  'deployment',
  'statefulset',
  'service_name',
  'exported_job',
  'service',
  'app_kubernetes_io_name',
  'app',
  'application',
  'job',
];
/** Every label that may name a service, for a source whose labels are not known beforehand. */
export const NAMING_LABELS = [
  ...new Set([
    ...POD_LABELS,
    'instance',
    ...NAME_LABELS,
    ...DIALECTS.flatMap(({ namedBy = [] }) => namedBy),
  ]),
];
/** Kubernetes writes the random parts of a pod's name without vowels. */
const RANDOM = '[bcdfghjklmnpqrstvwxz2456789]';

const anyOf = (values: string[]): string =>
  [...new Set(values)].map(escapeRegex).join('|');

const spellings = (wanted: string[], present: string[]): string[] =>
  wanted.flatMap(name => present.filter(label => plain(label) === name));

export interface NamingOptions {
  /** The configured label, which leaves no other way. */
  serviceLabel?: string;
  /** The configured spelling of its value. */
  spelled?: ServiceLabels;
  /** Where the service's page has a port of its own. */
  port?: number;
}

function ownMatchers(
  { deployment }: Required<Peer>,
  names: string,
  present: string[],
  port?: number,
): Matcher[] {
  const { name, namespace, replicas } = deployment;
  const addresses = replicas.flatMap(({ address }) =>
    address
      ? [address, ...(port ? [address.replace(/\d+$/, `${port}`)] : [])]
      : [],
  );
  // The pattern finds the pods that replace these.
  const pods = `${escapeRegex(name)}-(${RANDOM}{5,10}-${RANDOM}{5}|[0-9]+)`;
  const patterns: [string[], string][] = [
    [
      POD_LABELS,
      `${anyOf(replicas.map(each => each.name))}|${pods}`.replace(/^\|/, ''),
    ],
    [['instance'], anyOf(addresses)],
    ...NAME_LABELS.map((label): [string[], string] => [
      [label],
      label.endsWith('job')
        ? `([^/]+/)?(${names})`
        : `${names}|(${names})[.]${escapeRegex(namespace)}`,
    ]),
  ];
  return patterns.flatMap(([wanted, pattern]) =>
    pattern
      ? spellings(wanted, present).map(label => ({ label, pattern }))
      : [],
  );
}

/** The ways in which a source with these labels may name a service, the most exact first. */
export function identitiesOf(
  peer: Required<Peer>,
  present: string[],
  { serviceLabel, spelled, port }: NamingOptions = {},
): Identity[] {
  const { service, deployment } = peer;
  const names = spelled
    ? escapeRegex(spelled.serviceValue(deployment))
    : anyOf([deployment.name, service.id, ...aliasesOf(service)]);
  const own = serviceLabel
    ? [{ label: serviceLabel, pattern: names }]
    : ownMatchers(peer, names, present, port);
  const lent = DIALECTS.flatMap(dialect =>
    spellings(dialect.namedBy ?? [], present).map(label => {
      const pattern =
        dialect.spelling?.(names, escapeRegex(deployment.namespace)) ?? names;
      return { dialect, matcher: { label, pattern } };
    }),
  );
  return [
    ...own.map(matcher => ({
      matcher,
      isOwn: true,
      dialects: DIALECTS.filter(
        ({ namedBy, preset }) =>
          !namedBy ||
          (serviceLabel && preset && !namedBy.includes(plain(matcher.label))),
      ),
    })),
    ...[
      ...Map.groupBy(lent, ({ matcher }) => JSON.stringify(matcher)).values(),
    ].map(group => ({
      matcher: group[0].matcher,
      isOwn: false,
      dialects: group.map(({ dialect }) => dialect),
    })),
  ];
}
