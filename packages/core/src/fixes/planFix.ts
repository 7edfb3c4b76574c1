import { Fix } from '@faultline/plugin-chaos-common';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { isScalar, parseAllDocuments } from 'yaml';
import { FixPlan, Repository } from './FixPlan';
import { patchByHand } from './patchByHand';

/** The changes that make a fix in a repository. */
export async function planFix(
  fix: Fix,
  repository: Repository,
): Promise<FixPlan> {
  const { kind, name } = fix.workload;
  const refuse = (reason: string): FixPlan => ({
    reason,
    patch: patchByHand(fix),
  });
  if (fix.type !== 'replicas')
    return refuse('This fix must be applied by hand.');
  for (const path of repository.paths
    .filter(each => /\.ya?ml$/.test(each))
    .slice(0, 100)) {
    const before = await repository.read(path);
    for (const document of parseAllDocuments(before)) {
      const node = document.getIn(['spec', 'replicas'], true);
      if (
        document.get('kind') !== kind ||
        document.getIn(['metadata', 'name']) !== name ||
        !isScalar(node)
      )
        continue;
      if (Number(node.value) >= fix.replicas)
        return refuse(`${path} already has this fix.`);
      const after =
        before.slice(0, node.range![0]) +
        fix.replicas +
        before.slice(node.range![1]);
      return {
        changes: [{ path, before, after }],
        patch: createTwoFilesPatch(
          `a/${path}`,
          `b/${path}`,
          before,
          after,
          undefined,
          undefined,
          { context: 3, headerOptions: FILE_HEADERS_ONLY },
        ),
      };
    }
  }
  return refuse(`No file of the repository defines the ${kind} ${name}.`);
}
