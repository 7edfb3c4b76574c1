import { Finding } from '@faultline/plugin-chaos-common';
import { Rollout } from './FIX_JSON';
import { FixRecord, FixStore, isLive } from './FixStore';
import { subjectOf } from './subjectOf';

/** For each finding, its request: its own while that is live, or else a live one with its fix, or else its last. */
export async function requestsOf(
  fixes: FixStore,
  findings: Finding[],
): Promise<({ record: FixRecord; rollout: Rollout } | undefined)[]> {
  const links = await fixes.links(
    'finding_id',
    findings.map(({ id }) => id),
  );
  const linked = await fixes.byIds(links.map(link => link.requestId));
  const live = await fixes.live(findings.map(subjectOf));
  return findings.map(finding => {
    const link = links.find(
      ({ findingId, openedAt }) =>
        findingId === finding.id && openedAt === finding.openedAt,
    );
    const own = linked.find(({ id }) => id === link?.requestId);
    const subject = subjectOf(finding);
    const shared = live.find(({ request }) => request.subject === subject);
    if (shared && !finding.closure && !(own && isLive(own.request)))
      return { record: shared, rollout: {} };
    return own && { record: own, rollout: link!.rollout };
  });
}
