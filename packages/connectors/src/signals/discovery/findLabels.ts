import { isHttpStatus, readStatus, STATUS_LABELS } from './outcomeOf';
import {
  findLabel,
  labelsOf,
  plain,
  MetricSample,
  valuesOf,
} from './MetricSample';

const SOUNDS_LIKE_STATUS =
  /status|code$|outcome|result|^(is_?)?(ok|success|error|failed)$/i;
/** Whatever its values are. The one value of a `country_code` must not be learnt to mean success. */
const NAMED_AS_STATUS =
  /status|outcome|result|^((http|response|return|error)[_.]?)?code$|^(is_?)?(ok|success|error|failed)$/i;
/** Labels that a scrape adds, or whose numbers only look like statuses. */
const NEVER_STATUS =
  /^(job|instance|pod|le|quantile|namespace|container|version)$|(^|[_.])port$|_id$/;

/** Each entry's labels together name a route. */
const ROUTE_LABELS = [
  ['http_route'],
  ['uri'],
  ['route'],
  ['handler'],
  ['view'],
  ['url_rule'],
  ['grpc_service', 'grpc_method'],
  ['rpc_service', 'rpc_method'],
  ['rpc_method'],
  ['grpc_method'],
  ['span_name'],
];
const CONTROLLER_LABELS = ['controller', 'action'];
export const METHOD_LABELS = ['http_request_method', 'http_method', 'method'];
const PEER_LABELS = [
  'server_address',
  'net_peer_name',
  'client_name',
  'service_peer_name',
  'peer_service',
  'peer',
  'upstream',
  'downstream',
  'dependency',
  'callee',
];

/** By their names in a known metric. In another, by their values too. */
export function findStatusLabels(
  series: MetricSample[],
  isKnown: boolean,
): string[] {
  const present = labelsOf(series).filter(label => !NEVER_STATUS.test(label));
  // A scrape renames the labels that clash with its own.
  const usual = present.filter(label =>
    STATUS_LABELS.includes(plain(label).replace(/^exported_/, '')),
  );
  if (isKnown && usual.length > 0) return usual;
  const readable = present.filter(label => {
    const values = valuesOf(series, label);
    const read = values.filter(value =>
      SOUNDS_LIKE_STATUS.test(label)
        ? readStatus(plain(label), value, 'server') !== 'unknown'
        : isHttpStatus(value) || /^(ok|success|error|failure)$/i.test(value),
    );
    return read.length > 0 && read.length >= values.length / 2;
  });
  return readable.length > 0
    ? readable
    : present.filter(label => NAMED_AS_STATUS.test(label)).slice(0, 1);
}

/** A label such as `endpoint` or `path` counts only by its values, since a scrape may have added it. */
export function findRouteLabels(series: MetricSample[]): string[] {
  const present = labelsOf(series);
  const whole = (wanted: string[]): string[] | undefined => {
    const found = wanted.flatMap(name => findLabel([name], present) ?? []);
    return found.length === wanted.length ? found : undefined;
  };
  const withPaths = present.find(label => {
    const values = valuesOf(series, label);
    const paths = values.filter(value => /^([A-Z]+ )?\//.test(value));
    return (
      !/metrics_path|^id$/.test(label) &&
      paths.length > 0 &&
      paths.length >= values.length / 2
    );
  });
  return (
    ROUTE_LABELS.map(whole).find(Boolean) ??
    (withPaths ? [withPaths] : whole(CONTROLLER_LABELS)) ??
    []
  );
}

export function findPeerLabels(
  series: MetricSample[],
  own: string[] | undefined,
): string[] {
  const present = labelsOf(series);
  return own
    ? own.filter(label => present.includes(label))
    : [findLabel(PEER_LABELS, present) ?? []].flat();
}
