import { FaultPlan } from '@faultline/plugin-chaos-node';
import type { V1EphemeralContainer } from '@kubernetes/client-node';
import { stringify } from 'yaml';
import { evictionOf } from '../evictionOf';
import { ContainerState, EvictionState } from '../FaultState';
import { STOP_FILE } from '../protocol';

// These commands hold only names that the API server has validated.

type Instructions = Pick<FaultPlan, 'manifest' | 'manualRemoval'>;

export function evictionInstructions({
  workload,
  pods,
}: EvictionState): Instructions {
  const { path, body } = evictionOf(workload.namespace, pods[0]);
  const others = pods.slice(1).map(({ name }) => name);
  return {
    manifest: {
      format: 'json',
      fileName: 'eviction.json',
      text: `${JSON.stringify(body, null, 2)}\n`,
      usage: `kubectl create --raw ${path} -f eviction.json${
        others.length
          ? `\n# Likewise, with their names and uids, for ${others.join(', ')}`
          : ''
      }`,
    },
    manualRemoval:
      'An eviction leaves nothing to remove: the workload replaces the pod.',
  };
}

export function containerInstructions(
  { namespace, pods, container }: ContainerState,
  byHand: V1EphemeralContainer,
): Instructions {
  const forEachPod = (command: (pod: string) => string): string =>
    pods.map(({ name }) => command(name)).join('\n');
  const heading = `# Applied by hand, it begins at once and ends by itself. A drill sends the same container under\n# its own name, with its deadline, and tells it when to begin.\n`;
  return {
    manifest: {
      format: 'yaml',
      fileName: 'fault.yaml',
      text:
        heading +
        stringify(
          { spec: { ephemeralContainers: [byHand] } },
          { version: '1.1', lineWidth: 0, aliasDuplicateObjects: false },
        ),
      usage: forEachPod(
        pod =>
          `kubectl patch pod -n ${namespace} ${pod} --subresource ephemeralcontainers --patch-file fault.yaml`,
      ),
    },
    manualRemoval: [
      forEachPod(
        pod =>
          `kubectl exec -n ${namespace} ${pod} -c ${container.name} -- touch ${STOP_FILE}`,
      ),
      `# If that fails: kubectl delete pod -n ${namespace} ${pods
        .map(({ name }) => name)
        .join(' ')}`,
    ].join('\n'),
  };
}
