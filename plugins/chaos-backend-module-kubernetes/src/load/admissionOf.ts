import { Receiver } from '@faultline/workload';
import { MAX_AGE, NamespaceReader } from '../environment/NamespaceReader';
import { podsOf } from '../environment/workloadParts';
import { JobSettings } from './JobSettings';

/** What lets the receiver's pods pull images and onto tainted nodes lets the load's too, unless `settings` say otherwise. */
export async function admissionOf(
  reader: NamespaceReader,
  { namespace, name }: Receiver,
  settings: JobSettings | undefined,
  signal: AbortSignal,
): Promise<JobSettings> {
  const read = { namespace, maxAgeMs: MAX_AGE.live, signal };
  const [workloads, pods] = await Promise.all([
    reader.workloads(read),
    reader.pods(read),
  ]);
  const workload = workloads.find(({ metadata }) => metadata!.name === name);
  const template = workload?.spec!.template.spec;
  // A pod also has those of its service account.
  const { imagePullSecrets } =
    (workload && podsOf(workload, pods)[0]?.spec) ?? template ?? {};
  return {
    imagePullSecrets,
    tolerations: template?.tolerations,
    ...settings,
  } as JobSettings;
}
