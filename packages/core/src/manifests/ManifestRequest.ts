import { basicFaultSchema } from '@faultline/plugin-chaos-common';
import { z } from 'zod';

const DNS_LABEL = '[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?';
const LABEL_WORD = '[A-Za-z0-9]([-\\w.]{0,61}[A-Za-z0-9])?';
const DNS_NAME = `${DNS_LABEL}(\\.${DNS_LABEL})*`;

function matching(pattern: string, what: string) {
  return z
    .string()
    .max(253)
    .regex(new RegExp(`^(${pattern})$`), `must be ${what}`);
}

// Both engines split lists at commas and take an empty one for "everything", so these are strict.
export const dnsLabel = matching(DNS_LABEL, 'a lower-case Kubernetes name');
const podName = matching(DNS_NAME, 'the name of a pod');
const host = matching(DNS_NAME, 'an IPv4 address or a lower-case host name');
const labels = z.record(
  matching(`(${DNS_NAME}/)?${LABEL_WORD}`, 'a label key'),
  matching(LABEL_WORD, 'a label value'),
);

const namedPods = z.strictObject({
  names: z.array(podName).min(1, 'must name a pod'),
});

const labelledPods = z.strictObject({
  labels: labels.refine(
    selector => Object.keys(selector).length > 0,
    'must not be empty, which would select every pod',
  ),
  kind: z.enum(['Deployment', 'StatefulSet', 'DaemonSet']),
  /** Without it, one pod. The engine picks the pods, and does its own rounding. */
  percent: z.int().min(1).max(100).optional(),
});

export const manifestRequestSchema = z.strictObject({
  /** The name of the engine's object. */
  name: dnsLabel,
  namespace: dnsLabel,
  labels: labels.optional(),
  pods: z.union([namedPods, labelledPods]),
  fault: basicFaultSchema,
  /** When the engine ends the fault by itself. Without it, after the fault's own duration. */
  lifetimeSeconds: z.int().min(1, 'must be in the future').optional(),
  /** The application's container. Without it, the engines take the pod's first. */
  container: z
    .strictObject({
      name: dnsLabel,
      memoryLimitBytes: z.number().positive().optional(),
      storageLimitBytes: z.number().positive().optional(),
    })
    .optional(),
  /** The port on which the pods serve plain HTTP. */
  httpPort: z.int().min(1).max(65_535).optional(),
  /** Set for a fault on an edge. */
  dependency: z
    .strictObject({
      /** Every address to which calls go: a Service's and its endpoints', or an outside host. */
      addresses: z.array(host).min(1, 'must hold an address'),
      /** Every name that callers look up. */
      hostNames: z.array(host),
    })
    .optional(),
});

/** One fault on some pods, as the compilers for Chaos Mesh and LitmusChaos take it. */
export type ManifestRequest = z.infer<typeof manifestRequestSchema>;
