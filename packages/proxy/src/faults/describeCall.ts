import { MarkedCall } from '@faultline/plugin-chaos-common';
import { hash } from 'node:crypto';
import { Exchange } from '../exchanges/Exchange';

const MAX_OPERATION_LENGTH = 200;
/** A segment with a digit, but for a version, or a long or escaped one may be an id or a secret. */
const VARIES = /^(?!v\d+[a-z\d]*$).*\d|^.{25}|[^\w.-]/;
const GRPC_READ =
  /^(Get|List|Find|Search|Query|Check|Watch|Read|Fetch|Lookup|Describe|BatchGet)(?![a-z])/;
const GRPC_WRITE =
  /^(Create|Add|Place|Charge|Pay|Send|Insert|Submit|Publish|Ship|Append|Transfer|Reserve|Book)(?![a-z])/;

const shortHash = (text: string): string => hash('sha256', text).slice(0, 12);

function effectOf({ method, path, isGrpc }: Exchange): MarkedCall['effect'] {
  if (isGrpc) {
    const name = path.split('/').at(-1)!;
    if (GRPC_READ.test(name)) return 'read';
    return GRPC_WRITE.test(name) ? 'write' : 'unknown';
  }
  if (['GET', 'HEAD', 'OPTIONS'].includes(method)) return 'read';
  return ['PUT', 'DELETE'].includes(method) ? 'idempotent' : 'write';
}

function operationOf({ method, path, isGrpc }: Exchange): string {
  if (isGrpc) return path.slice(1);
  const segments = path.split('?')[0].split('/');
  return `${method} ${segments
    .map(segment => (VARIES.test(segment) ? '{id}' : segment))
    .join('/')}`;
}

/** What may be recorded of a call. */
export function describeCall(
  exchange: Exchange,
): Pick<MarkedCall, 'operation' | 'signature' | 'effect' | 'key'> {
  const { method, path, headers } = exchange;
  const keyName = Object.keys(headers).find(name => name.includes('idempot'));
  return {
    operation: operationOf(exchange).slice(0, MAX_OPERATION_LENGTH),
    signature: shortHash(`${method} ${path}`),
    effect: effectOf(exchange),
    key: keyName && shortHash(String(headers[keyName])),
  };
}
