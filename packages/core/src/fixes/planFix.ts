import { Fix } from '@faultline/plugin-chaos-common';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { addAlertRule } from './addAlertRule';
import { changeOf } from './changeOf';
import { Checkout } from './files/Checkout';
import { NoPlan } from './files/NoPlan';
import { FileChange, FixPlan, Repository } from './FixPlan';
import { patchByHand } from './patchByHand';
import { Search } from './sites/Search';

function diffOf({ path, before, after }: FileChange): string {
  const from = before === undefined ? '/dev/null' : `a/${path}`;
  return createTwoFilesPatch(
    from,
    `b/${path}`,
    before ?? '',
    after,
    undefined,
    undefined,
    {
      context: 3,
      headerOptions: FILE_HEADERS_ONLY,
    },
  );
}

/** The changes that make a fix in a repository. It rejects only if a read does. */
export async function planFix(
  fix: Fix,
  repository: Repository,
): Promise<FixPlan> {
  const checkout = new Checkout(repository);
  const search = new Search(fix.workload, checkout);
  try {
    const edits =
      fix.type === 'alert-rule'
        ? await addAlertRule(fix, search)
        : await (await search.find(changeOf(fix))).edit();
    const changes: FileChange[] = [];
    for (const [path, after] of Object.entries(edits)) {
      const before = checkout.has(path) ? await checkout.text(path) : undefined;
      if (before?.includes('\ufffd'))
        throw new NoPlan(
          `${path} is not in UTF-8, so saving it would damage it.`,
        );
      changes.push({ path, before, after });
    }
    return { changes, patch: changes.map(diffOf).join('') };
  } catch (error) {
    if (!(error instanceof NoPlan)) throw error;
    return { reason: error.message, patch: patchByHand(fix) };
  }
}
