import { Fix } from '@faultline/plugin-chaos-common';
import { groupOf } from './addAlertRule';
import { inNamespace, withSettings } from './Change';
import { changeOf } from './changeOf';
import { toYaml } from './files/rewriteDocument';

const API_VERSIONS: Record<string, string> = {
  HorizontalPodAutoscaler: 'autoscaling/v2',
  Rollout: 'argoproj.io/v1alpha1',
};

/** The fix as YAML: an object or a rule group to add, or the fields to merge into a manifest. */
export function patchByHand(fix: Fix): string {
  if (fix.type === 'alert-rule')
    return `# Add this group to the rules that Prometheus reads.\n${toYaml({
      groups: [groupOf(fix)],
    })}`;
  const { anchor, fields, companion } = changeOf(fix);
  const { kind, name } = anchor;
  const { namespace } = fix.workload;
  if (companion)
    return `# Add this object, or merge it into the one that you have.\n${toYaml(
      inNamespace(companion.create(name), namespace),
    )}`;
  const patch = withSettings(
    {
      apiVersion: API_VERSIONS[kind] ?? 'apps/v1',
      kind,
      metadata: { name, namespace },
    },
    fields.map(field => [field, field.next(undefined)]),
  );
  return `# Merge these fields into the manifest.\n${toYaml(patch)}`;
}
