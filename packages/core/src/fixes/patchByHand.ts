import { Fix } from '@faultline/plugin-chaos-common';
import { stringify } from 'yaml';

/** The YAML to merge into the manifests. */
export function patchByHand(fix: Fix): string {
  const { kind, name, namespace } = fix.workload;
  return stringify(
    fix.type === 'replicas'
      ? {
          kind,
          metadata: { name, namespace },
          spec: { replicas: fix.replicas },
        }
      : fix,
  );
}
