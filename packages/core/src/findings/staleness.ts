import { DrillEvidence, Edge, Pass } from '@faultline/plugin-chaos-common';
import { EVIDENCE_LIFETIME_DAYS, freshness } from '../topology/evidence';

/** What may have changed since a drill. */
export interface Present {
  /** Undefined where it has not been read since that time. */
  revisionSince(
    service: string,
    environment: string,
    since: string,
  ): string | undefined;
  neighbourhoodOf(service: string): string[];
}

/** By service, its edges in both directions, such as "checkout → payment". */
export function neighbourhoods(edges: Edge[]): (service: string) => string[] {
  const [outgoing, incoming] = [
    Map.groupBy(edges, edge => edge.from),
    Map.groupBy(edges, edge => edge.to),
  ];
  return service => [
    ...new Set(
      [...(outgoing.get(service) ?? []), ...(incoming.get(service) ?? [])].map(
        ({ from, to }) => `${from} → ${to}`,
      ),
    ),
  ];
}

function hasChanged(
  service: string,
  revision: string | undefined,
  drill: DrillEvidence,
  present: Present,
): boolean {
  const current = present.revisionSince(service, drill.environment, drill.at);
  return (
    revision !== undefined && current !== undefined && current !== revision
  );
}

function changeSince(
  drill: DrillEvidence,
  present: Present,
): string | undefined {
  if (hasChanged(drill.service, drill.revision, drill, present))
    return `the workload of ${drill.service} has changed`;
  const [before, now] = [
    drill.neighbourhood,
    present.neighbourhoodOf(drill.service),
  ];
  const added = before && now.find(edge => !before.includes(edge));
  if (added) return `the edge ${added} is new`;
  const gone = before?.find(edge => !now.includes(edge));
  return gone && `the edge ${gone} is gone`;
}

/**
 * Why a pass in which no change is seen still cannot vouch for what runs now, as a clause.
 * `deployed` is the revision that the asking pipeline has deployed.
 */
export function whyUntied(
  { service, environment, at, revision, pipelineRevision }: DrillEvidence,
  present: Present,
  deployed?: string,
): string | undefined {
  if (deployed && pipelineRevision && deployed !== pipelineRevision)
    return `it was of revision ${pipelineRevision}, not ${deployed}`;
  const unknown = `Faultline cannot tell whether ${service} has been redeployed since`;
  if (revision !== undefined)
    return present.revisionSince(service, environment, at) === undefined
      ? `${unknown}, because it no longer reports what it runs`
      : undefined;
  return deployed && pipelineRevision
    ? undefined
    : `${unknown}, because it did not report what it ran (let it, or give the drill and the gate the same --revision)`;
}

/** Marks the passes that changes have overtaken. A failure stands whatever changes, until a rerun answers it. */
export function markOutdated(
  drill: DrillEvidence,
  present: Present,
): DrillEvidence {
  const change = changeSince(drill, present);
  return {
    ...drill,
    ...(drill.hypothesisHeld && change && { outdated: true, change }),
    edges: drill.edges?.map(test => {
      const isOutdated =
        (change && test.dependent === drill.service) ||
        hasChanged(test.dependent, test.revision, drill, present);
      return test.held && isOutdated ? { ...test, outdated: true } : test;
    }),
  };
}

/** The latest pass of each fault, target and environment. The drills are oldest first, the passes newest first. */
export function passesOf(
  drills: DrillEvidence[],
  present: Present,
  now: Date,
): Pass[] {
  const latest = new Map(
    drills
      .filter(drill => drill.hypothesisHeld)
      .map(drill => [
        JSON.stringify([drill.dependency, drill.faultType, drill.environment]),
        drill,
      ]),
  );
  return [...latest.values()]
    .sort((a, b) => b.at.localeCompare(a.at))
    .map(drill => ({
      drillId: drill.drillId,
      dependency: drill.dependency,
      environment: drill.environment,
      faultType: drill.faultType,
      at: drill.at,
      stale:
        changeSince(drill, present) ??
        (freshness(drill, now) > 0
          ? undefined
          : `it is more than ${EVIDENCE_LIFETIME_DAYS} days old`),
    }));
}
