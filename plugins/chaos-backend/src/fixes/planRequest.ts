import { within } from '@faultline/connectors';
import { patchByHand, planFix } from '@faultline/core';
import {
  ANNOTATIONS,
  Finding,
  Fix,
  FixByHand,
  FixProposal,
  Service,
} from '@faultline/plugin-chaos-common';
import { shortHash } from '../findings/shortHash';
import { messageOf } from '../platform/messageOf';
import { NewBranch } from '../scm/Repository';
import { describeRequest } from './describeRequest';
import { FixParts } from './FixParts';
import { resolvePlace } from './Places';
import { canSeeRollout } from './rollouts';
import { findingsWith, subjectOf } from './subjectOf';

const TIMEOUT_MS = 45_000;

export interface Plan {
  proposal: FixProposal;
  change?: Pick<NewBranch, 'base' | 'files'>;
}

type Diff = Required<Pick<Plan, 'change'>> & {
  repository: string;
  patch: string;
};

async function diffOf(
  { hosts, places }: FixParts,
  fix: Fix,
  service: Service,
  signal: AbortSignal,
): Promise<Diff | FixByHand> {
  const place = places.manifestsOf(service);
  const repository = await hosts.connect(place.url, signal);
  const { folder, ...base } = await resolvePlace(repository, place);
  const listed =
    (await repository.files(base.commit, '')) ??
    (folder && (await repository.files(base.commit, folder)));
  if (!listed)
    throw new Error(
      `${place.url} has too many files to search. Name the folder of the manifests in the annotation ${ANNOTATIONS.manifests}.`,
    );
  const files = new Map(listed.map(file => [file.path, file]));
  const plan = await planFix(fix, {
    folder,
    paths: [...files.keys()],
    read: async path => String(await repository.read(files.get(path)!)),
  });
  if ('reason' in plan) return plan;
  return {
    repository: place.url,
    patch: plan.patch,
    change: {
      base,
      files: plan.changes.map(({ path, after }) => ({
        path,
        text: after,
        was: files.get(path),
      })),
    },
  };
}

/** What a finding's request would be, in the repository of `service` as it is now. It writes nothing. */
export async function planRequest(
  parts: FixParts,
  finding: Finding,
  service: Service,
): Promise<Plan | FixByHand> {
  const { context, findings, places, urls } = parts;
  const { id, fix, entityRef, environment } = finding;
  const all = await findingsWith(findings.store, entityRef, subjectOf(finding));
  const words = describeRequest(
    finding,
    all.filter(each => each.id !== id),
    urls,
  );
  if (!fix) {
    const repository = places.trackerOf(service)?.url;
    if (!repository)
      return {
        reason: `Faultline cannot open issues for ${service.id}. Its source location must be the repository that tracks them, and one that Faultline may write to.`,
      };
    const digest = shortHash(JSON.stringify([repository, id]));
    return {
      proposal: {
        kind: 'issue',
        ...words,
        repository,
        digest,
        canRerun: false,
      },
    };
  }
  const diff = await within(context.clock, TIMEOUT_MS, signal =>
    diffOf(parts, fix, service, signal),
  ).catch(error => ({ reason: messageOf(error), patch: patchByHand(fix) }));
  if ('reason' in diff) return diff;
  const { change, repository, patch } = diff;
  const base = change.base.branch;
  return {
    change,
    proposal: {
      kind: 'pull-request',
      ...words,
      repository,
      base,
      patch,
      // Without the commit, so that a change to other files does not void it.
      digest: shortHash(JSON.stringify([repository, base, change.files])),
      canRerun:
        all.some(({ drill }) => drill) &&
        canSeeRollout(fix, context.environments.get(environment)),
    },
  };
}
