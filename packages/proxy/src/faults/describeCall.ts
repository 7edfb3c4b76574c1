import { MarkedCall } from '@faultline/plugin-chaos-common';
import { createHash, hash } from 'node:crypto';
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

/** Gives a hash of the call's method, its address and as much of its body as has passed. */
export function signatureOf(exchange: Exchange): () => string {
  const digest = createHash('sha256').update(
    `${exchange.method} ${exchange.path} `,
  );
  exchange.onBody = chunk => digest.update(chunk);
  return () => digest.copy().digest('hex').slice(0, 12);
}

/** What may be recorded of a call. */
export function describeCall(
  exchange: Exchange,
): Pick<MarkedCall, 'operation' | 'effect' | 'key' | 'reused'> {
  const { headers } = exchange;
  const keyName = Object.keys(headers).find(name => name.includes('idempot'));
  return {
    operation: operationOf(exchange).slice(0, MAX_OPERATION_LENGTH),
    reused: exchange.isOnReusedConnection || undefined,
    effect: effectOf(exchange),
    key: keyName && shortHash(String(headers[keyName])),
  };
}
