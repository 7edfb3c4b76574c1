import { NETWORK_FAULT_TYPES } from '@faultline/plugin-chaos-common';
import { ManifestRequest, manifestRequestSchema } from './ManifestRequest';

type Json =
  | string
  | number
  | boolean
  | Json[]
  | { [key: string]: Json | undefined };

export type Spec = Record<string, Json | undefined>;

export type EngineManifest = {
  apiVersion: string;
  kind: string;
  metadata: {
    name: string;
    namespace: string;
    labels?: Record<string, string>;
  };
  spec: Spec;
};

/** Why an engine cannot do a fault as it was asked for, as a sentence. */
export type Refusal = { whyNot: string };

/** `notes` say where the engine's behaviour differs from what the fault's name suggests. */
export type CompiledFault =
  | { manifest: EngineManifest; notes: string[] }
  | Refusal;

/** What neither engine's CRDs check: they accept empty selectors, and any text as a number. */
export function whyInvalid(request: ManifestRequest): string | undefined {
  const { error } = manifestRequestSchema.safeParse(request);
  if (error) {
    const problems = error.issues.map(
      issue => `${issue.path.join('.')}: ${issue.message}`,
    );
    return `No safe manifest can be written (${problems.join('; ')}).`;
  }
  const { fault, dependency } = request;
  if (dependency && !NETWORK_FAULT_TYPES.includes(fault.type)) {
    return `${fault.type} cannot be aimed at one dependency.`;
  }
  if (fault.type === 'dns-failure' && dependency?.hostNames.length === 0) {
    return 'The dependency has no host name whose look-up could fail.';
  }
  return undefined;
}

export function containerName({
  fault,
  container,
}: ManifestRequest): string | undefined {
  return ('container' in fault && fault.container) || container?.name;
}

/** Both engines take a size, and Chaos Mesh's percentages are not of the container's limit. */
export function memoryToTake(
  { container }: ManifestRequest,
  percentOfLimit: number,
  unitBytes: number,
): { size: number; note: string } | Refusal {
  const limit = container?.memoryLimitBytes ?? 0;
  const size = Math.floor((limit * percentOfLimit) / 100 / unitBytes);
  if (size < 1) {
    return {
      whyNot:
        "Memory pressure is a share of the container's memory limit, which is missing or too small. Set a limit.",
    };
  }
  return {
    size,
    note: `It takes ${percentOfLimit}% of the limit on top of what the application uses, so the container may be killed.`,
  };
}

export const SHARED_NOTES = {
  delete:
    'The pod is deleted with no grace period, not evicted, so disruption budgets do not hold it back.',
  allEgress:
    'It acts on every packet that leaves the pods: their replies, their answers to probes and their own calls.',
  addresses:
    "It covers the dependency's addresses as they are now, on every port. A pod of the dependency that starts later and is called directly is missed.",
  dns: 'Connections that are already open, and cached answers, are not affected.',
};
