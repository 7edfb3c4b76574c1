import { LogEntry, LogRequest } from '@faultline/plugin-chaos-node';
import type { V1Pod } from '@kubernetes/client-node';
import { Cluster, hasStatus } from '../cluster';
import { applicationsOf } from './containers';

const MAX_PODS = 10;

/** What the main container of each pod has logged since it last started. */
export async function readPodLogs(
  cluster: Cluster,
  pods: V1Pod[],
  { start, end, limit }: LogRequest,
  signal: AbortSignal,
): Promise<LogEntry[]> {
  const texts = await Promise.all(
    pods.slice(0, MAX_PODS).map(pod =>
      cluster
        .logs(
          {
            namespace: pod.metadata!.namespace!,
            pod: pod.metadata!.name!,
            container: applicationsOf(pod)[0].name,
            tailLines: limit,
            since: start,
          },
          signal,
        )
        .catch(error => {
          // It has not started yet, or has just gone.
          if (hasStatus(error, 400, 404)) return '';
          throw error;
        }),
    ),
  );
  return texts
    .flatMap(text => text.split('\n'))
    .map(line => {
      const space = line.indexOf(' ');
      return {
        at: Date.parse(line.slice(0, space)),
        text: line.slice(space + 1),
      };
    })
    .filter(({ at }) => at >= start.getTime() && at < end.getTime());
}
