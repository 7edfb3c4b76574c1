/** gRPC has no safe method, so a read is told by the verbs of Google's API guidelines. `GetOrCreate` is none. */
const GRPC_READ =
  /\/(Batch)?(Get|List|Search|Find|Query|Read|Lookup|Describe|Count|Fetch)(?![a-z])(?!\w*(Or|And)[A-Z])\w*$/;

export function isWrite(request: {
  method: string;
  path?: string;
  writes?: boolean;
}): boolean {
  const { method, path = '', writes = false } = request;
  if (method === 'GRPC') return !GRPC_READ.test(path);
  return writes || (method !== 'GET' && method !== 'HEAD');
}

/** The field that makes a request a write, and what it would have to be. */
export function writeRule({
  method,
  script,
}: {
  method: string;
  script?: string;
}): [field: string, rule: string] {
  if (script) return ['writes', 'must be false'];
  return method === 'GRPC'
    ? [
        'path',
        'must be a method that starts with Get, List, Search or another verb that reads',
      ]
    : ['method', 'must be GET or HEAD'];
}
