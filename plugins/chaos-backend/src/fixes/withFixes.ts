import { Finding, FixOffer, Service } from '@faultline/plugin-chaos-common';
import { Caller } from '../access/Access';
import { titleOf } from './describeRequest';
import { FixParts } from './FixParts';
import { progressOf } from './progressOf';
import { requestsOf } from './requestsOf';
import { targetOf } from './targetOf';

/** How soon a request is asked about while somebody looks at its finding. */
const WATCHED_MS = 15_000;

/** Adds what can be asked for, and what has become of each request. It calls no host. */
export async function withFixes(
  { access, context, fixes, places, ranking }: FixParts,
  caller: Caller,
  findings: Finding[],
): Promise<Finding[]> {
  if (findings.length === 0) return findings;
  const { services } = await ranking.topology();
  const byRef = new Map(services.map(each => [each.entityRef, each]));

  async function offerFor(finding: Finding): Promise<FixOffer | undefined> {
    const { fix, entityRef, callers = [], closure } = finding;
    const drilled = byRef.get(entityRef);
    if (closure || !drilled) return undefined;
    const { service, forbidden } = await targetOf(
      places,
      finding,
      drilled,
      callers.flatMap(
        each => (each.entityRef && byRef.get(each.entityRef)) || [],
      ),
      async (each: Service) =>
        each === drilled
          ? finding.forbidden
          : access.whyMayNotRun(caller, each).catch(() => undefined),
    );
    if (!fix && !places.trackerOf(service)) return undefined;
    const kind = fix ? 'pull-request' : 'issue';
    return { kind, title: titleOf(finding), forbidden };
  }

  const known = await requestsOf(fixes, findings);
  const watched = known.flatMap(each =>
    each && ['open', 'merged'].includes(each.record.request.state)
      ? each.record.id
      : [],
  );
  if (watched.length > 0)
    await fixes.hurry(
      watched,
      new Date(context.clock.now() + WATCHED_MS).toISOString(),
    );
  return Promise.all(
    findings.map(async (finding, index) => {
      const { record, rollout } = known[index] ?? {};
      return {
        ...finding,
        fixOffer: await offerFor(finding),
        fixProgress:
          record && progressOf(record, rollout!, finding, context.environments),
      };
    }),
  );
}
