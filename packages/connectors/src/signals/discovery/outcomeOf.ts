import { Side } from './dialects';
import { Labels, plain } from './MetricSample';

export type Outcome = 'success' | 'failure' | 'unknown';

/** Asked of every known metric, since some of them appear only with the first failure. */
export const STATUS_LABELS = [
  'http_response_status_code',
  'http_status_code',
  'status_code',
  'status',
  'code',
  'response_code',
  'envoy_response_code_class',
  'grpc_code',
  'grpc_status',
  'grpc_status_code',
  'grpc_response_status',
  'statusCode',
  'rpc_grpc_status_code',
  'rpc_response_status_code',
  'rpc_status_code',
  'otel_status_code',
  'classification',
  'outcome',
  'error_type',
];

/** By their numbers. */
const GRPC_STATUSES =
  'ok cancelled unknown invalidargument deadlineexceeded notfound alreadyexists permissiondenied resourceexhausted failedprecondition aborted outofrange unimplemented internal unavailable dataloss unauthenticated'.split(
    ' ',
  );
/** The other statuses are the caller's doing. */
const GRPC_SERVER_ERRORS = [2, 4, 12, 13, 14, 15];

const SUCCESS =
  /^(ok|okay|success(ful)?|succeeded|informational|redirect(ion)?|(statuscode)?(ok|unset))$/;
const FAILURE =
  /^(err(or|ored)?|fail(ed|ure)?|exception|timeout|timedout|(server|io|internal|statuscode)error)$/;

function ofGrpc(status: number, side: Side): Outcome {
  const failed =
    side === 'server' ? GRPC_SERVER_ERRORS.includes(status) : status !== 0;
  return failed ? 'failure' : 'success';
}

/** A caller has failed on a 429 too. A proxy writes 499 where its client gave up waiting. */
function ofHttp(status: number, side: Side): Outcome {
  return status >= (side === 'server' ? 499 : 400) ? 'failure' : 'success';
}

export function isHttpStatus(value: string): boolean {
  return /^[1-5](\d\d|xx)$/i.test(value);
}

/** What one label's value says of a request. `isGrpc` is for the labels that hold either kind of status. */
export function readStatus(
  label: string,
  value: string,
  side: Side,
  isGrpc = /rpc|^statusCode$/.test(label),
): Outcome {
  const word = value.toLowerCase().replace(/[\s_-]/g, '');
  if (isHttpStatus(word)) return ofHttp(Number(word.replace('xx', '00')), side);
  if (label.endsWith('_class') && /^[1-5]$/.test(word))
    return ofHttp(100 * Number(word), side);
  const grpc = /^\d+$/.test(word)
    ? Number(word)
    : GRPC_STATUSES.indexOf(word.replace('canceled', 'cancelled'));
  // Outside gRPC, "unknown" is not a status but the lack of one.
  const isGrpcName = !/^(\d+|unknown)$/.test(word);
  if (GRPC_STATUSES[grpc] && (isGrpc || isGrpcName)) return ofGrpc(grpc, side);
  // Proxies write 0 for a request that got no reply, and applications for one that had no error.
  if (/^0+$/.test(word) && /code|status/i.test(label))
    return /err|exit|result/i.test(label) ? 'success' : 'failure';
  if (word === 'clienterror') return ofHttp(400, side);
  if (word === 'true' || word === 'yes' || word === 'false' || word === 'no') {
    const isSo = word === 'true' || word === 'yes';
    if (/err|fail/i.test(label)) return isSo ? 'failure' : 'success';
    if (/^(is_?)?(ok|success|succeeded)/i.test(label))
      return isSo ? 'success' : 'failure';
  }
  if (SUCCESS.test(word)) return 'success';
  return FAILURE.test(word) ? 'failure' : 'unknown';
}

export interface StatusRule {
  side: Side;
  statusLabels: string[];
  withoutStatus?: Outcome;
  /** An owner's word: these values are failures, and no others. */
  failureValues?: string[];
  /** The one value that the baseline's successful requests were seen to have. */
  successValue?: string;
}

/** One failing label makes a failure. A series that no label vouches for is unknown. */
export function outcomeOf(labels: Labels, rule: StatusRule): Outcome {
  const { side, statusLabels, failureValues, successValue } = rule;
  if (failureValues)
    return failureValues.includes(labels[statusLabels[0]] ?? '')
      ? 'failure'
      : 'success';
  const present = statusLabels.filter(label => labels[label]);
  if (present.length === 0) return rule.withoutStatus ?? 'unknown';
  const isRefusal = present.some(label => /^4\d\d$/.test(labels[label]!));
  const outcomes = present.map(label => {
    const value = labels[label]!;
    if (plain(label) === 'error_type') return isRefusal ? 'unknown' : 'failure';
    if (value === successValue) return 'success';
    const isGrpc = labels.protocol?.startsWith('grpc') || undefined;
    return readStatus(plain(label), value, side, isGrpc);
  });
  if (outcomes.includes('failure')) return 'failure';
  return outcomes.includes('success') ? 'success' : 'unknown';
}
