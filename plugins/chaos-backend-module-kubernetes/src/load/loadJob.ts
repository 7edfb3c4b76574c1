import { randomBytes } from 'node:crypto';
import { LABELS, LoadPlan } from '@faultline/plugin-chaos-common';
import { featuresOf } from '@faultline/workload';
import type { V1Job, V1Secret } from '@kubernetes/client-node';
import { JobSettings } from './JobSettings';
import { LoadOrder } from './LoadOrder';

export const LOAD_CONTAINER = 'load';

const NAME_LABEL = 'app.kubernetes.io/name';
const NAME = 'faultline-load';
const DEADLINE_GRACE_SECONDS = 5;

/** Selects one drill's load, or every drill's. */
export function loadSelector(drillId?: string): string {
  return `${NAME_LABEL}=${NAME},${LABELS.drill}${
    drillId === undefined ? '' : `=${drillId}`
  }`;
}

/** Holds nothing of the plan, and meets the `restricted` Pod Security Standard. It names no user, so that OpenShift can. */
export function loadJob(
  { drillId, deadline, requests }: LoadPlan,
  image: string,
  pods: number,
  { labels: ownLabels, annotations, ...placement }: JobSettings,
): V1Job {
  const name = `${NAME}-${drillId.slice(0, 8)}-${randomBytes(3).toString(
    'hex',
  )}`;
  const labels = { ...ownLabels, [NAME_LABEL]: NAME, [LABELS.drill]: drillId };
  const secondsLeft = Math.max(
    0,
    Math.ceil((Date.parse(deadline) - Date.now()) / 1000),
  );
  // k6 reads its script from a file, and needs memory for each of its users.
  const users = requests[0].script?.users ?? 0;
  return {
    apiVersion: 'batch/v1',
    kind: 'Job',
    metadata: { name, labels, annotations },
    spec: {
      parallelism: pods,
      completions: pods,
      backoffLimit: 0,
      activeDeadlineSeconds: secondsLeft + DEADLINE_GRACE_SECONDS,
      ttlSecondsAfterFinished: 60,
      template: {
        metadata: { labels, annotations },
        spec: {
          ...placement,
          restartPolicy: 'Never',
          automountServiceAccountToken: false,
          enableServiceLinks: false,
          terminationGracePeriodSeconds: 2,
          securityContext: {
            runAsNonRoot: true,
            seccompProfile: { type: 'RuntimeDefault' },
          },
          containers: [
            {
              name: LOAD_CONTAINER,
              image,
              command: ['node', '/opt/faultline/load.cjs', '/load/order.json'],
              volumeMounts: [
                { name: 'order', mountPath: '/load', readOnly: true },
                ...(users ? [{ name: 'tmp', mountPath: '/tmp' }] : []),
              ],
              resources: {
                requests: { cpu: '100m', memory: '64Mi' },
                limits: { cpu: '1', memory: `${256 + 5 * users}Mi` },
              },
              securityContext: {
                allowPrivilegeEscalation: false,
                readOnlyRootFilesystem: true,
                capabilities: { drop: ['ALL'] },
              },
            },
          ],
          volumes: [
            { name: 'order', secret: { secretName: name } },
            ...(users
              ? [{ name: 'tmp', emptyDir: { sizeLimit: '16Mi' } }]
              : []),
          ],
        },
      },
    },
  };
}

/** Owned by the created Job, so that the cluster deletes it with the Job. */
export function orderSecret({ metadata }: V1Job, order: LoadOrder): V1Secret {
  const { name, uid, labels } = metadata!;
  const { requests } = order.plan;
  const written: LoadOrder =
    featuresOf(requests).length > 0
      ? { ...order, plan: { ...order.plan, requests: [] }, requests }
      : order;
  return {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: {
      name,
      labels,
      ownerReferences: [
        { apiVersion: 'batch/v1', kind: 'Job', name: name!, uid: uid! },
      ],
    },
    immutable: true,
    stringData: { 'order.json': JSON.stringify(written) },
  };
}
