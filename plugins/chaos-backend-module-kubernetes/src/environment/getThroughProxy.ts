import { InputError } from '@backstage/errors';
import type { V1Pod } from '@kubernetes/client-node';
import { Cluster, ClusterError, resourcePath } from '../cluster';
import { Scheme } from './httpPort';

// The call carries our credentials, so its path must stay below the pod's proxy.
const PLAIN_PATH = /^\/(?!\/)[!-[\]-~]*$/;
const CLIMBS = /^[^?]*(\/|%2f|%5c)(\.|%2e){2}(\/|%2f|%5c|;|\?|#|$)/i;

/** An HTTP GET to a pod, by way of the API server. A pod that takes no connection gives 503. */
export async function getThroughProxy(
  cluster: Cluster,
  request: { pod: V1Pod; scheme: Scheme; port: number; path: string },
  signal: AbortSignal,
): Promise<{ status: number; body: string }> {
  const { pod, scheme, port, path } = request;
  if (!PLAIN_PATH.test(path) || CLIMBS.test(path))
    throw new InputError(
      `The path ${JSON.stringify(
        path,
      )} must start with one slash, be URL-encoded, and have no ".." in it.`,
    );
  const { namespace, name } = pod.metadata!;
  const proxy = resourcePath(
    'v1',
    namespace!,
    'pods',
    `${scheme}:${name}:${port}`,
    'proxy',
  );
  const reply = await cluster.requestText({ path: proxy + path }, signal);
  // The API server's own refusal says nothing about the service.
  if (
    [401, 403, 429].includes(reply.status) &&
    /"kind":\s*"Status"/.test(reply.body)
  )
    throw new ClusterError(
      `The cluster answered ${reply.status} to a GET through pods/proxy in ${namespace}. Check the credentials, and that rbac/role.yaml is applied there.`,
      reply.status,
    );
  return reply;
}
