import { randomBytes } from 'node:crypto';
import { ConflictError, NotAllowedError } from '@backstage/errors';
import { isoNow } from '@faultline/connectors';
import { JsonObject } from '@backstage/types';
import {
  Finding,
  FixPreview,
  FixProgress,
  OpenedFix,
  OpenFix,
  Service,
} from '@faultline/plugin-chaos-common';
import { Caller } from '../access/Access';
import { RerunChoice } from './FIX_JSON';
import { FixFollower } from './FixFollower';
import { FixParts } from './FixParts';
import { FixRecord, isLive } from './FixStore';
import { CLAIM_MS, openRequest } from './openRequest';
import { Plan, planRequest } from './planRequest';
import { progressOf } from './progressOf';
import { requestsOf } from './requestsOf';
import { whyLapsed } from './rerunDrill';
import { findingsWith, subjectOf } from './subjectOf';
import { targetOf } from './targetOf';

/** What owners do about a finding's fix. Whoever may start the drills of the service to be fixed may ask. */
export class FixService {
  constructor(
    private readonly parts: FixParts,
    private readonly follower: FixFollower,
  ) {}

  preview(caller: Caller, id: string): Promise<FixPreview> {
    return this.asOwner(caller, id, 'fix-preview', {}, async (finding, to) => {
      const plan = await planRequest(this.parts, finding, to);
      return 'reason' in plan ? plan : plan.proposal;
    });
  }

  open(caller: Caller, id: string, asked: OpenFix): Promise<OpenedFix> {
    const { fixes } = this.parts;
    return this.asOwner(caller, id, 'fix-open', asked, async (finding, to) => {
      const rerun = asked.rerun ? await this.choice(caller, finding) : null;
      const standing = await this.standing(finding);
      if (standing) {
        const known = await this.progress(standing, finding);
        if (!rerun || known.rerunBy || !known.canRerun) return known;
        await fixes.setRerun(standing.id, rerun);
        return this.progress(await fixes.get(standing.id), finding);
      }
      const plan = await planRequest(this.parts, finding, to);
      if ('reason' in plan) return plan;
      const { digest, patch, repository, canRerun } = plan.proposal;
      if (digest !== asked.digest)
        return {
          reason: `The files in ${repository} have changed since the diff was shown, so nothing was opened. This is the patch for them as they are now.`,
          patch,
        };
      const record = await this.start(plan, finding, {
        by: caller.name,
        rerun: canRerun ? rerun : null,
      });
      const { state, number, problem } = record.request;
      return state === 'closed' && !number
        ? { reason: problem!, patch }
        : this.progress(record, finding);
    });
  }

  chooseRerun(
    caller: Caller,
    id: string,
    rerun: boolean,
  ): Promise<FixProgress> {
    const { fixes } = this.parts;
    return this.asOwner(caller, id, 'fix-rerun', { rerun }, async finding => {
      const [known] = await requestsOf(fixes, [finding]);
      if (!known || !(await this.progress(known.record, finding)).canRerun)
        throw new ConflictError(
          'The finding has no pull request whose rerun can still be chosen. Rerun its drill by hand.',
        );
      const requestId = known.record.id;
      await fixes.setRerun(
        requestId,
        rerun ? await this.choice(caller, finding) : null,
      );
      return this.progress(await fixes.get(requestId), finding);
    });
  }

  /** The finding's request, if the host still has it open. One that was closed may have been reopened there. */
  private async standing(finding: Finding): Promise<FixRecord | undefined> {
    const [known] = await requestsOf(this.parts.fixes, [finding]);
    if (!known) return undefined;
    const { number, state } = known.record.request;
    const record =
      number && state !== 'merged'
        ? await this.follower.refresh(known.record)
        : known.record;
    if (record.request.state !== 'opening' && state !== 'merged')
      await this.follower.release(record);
    const isJustMerged =
      record.request.state === 'merged' && state !== 'merged';
    if (!isLive(record.request) && !isJustMerged) return undefined;
    await this.parts.fixes.link(record.id, [finding]);
    return record;
  }

  /** The request is stored before anything is written, so that any backend can finish it. */
  private async start(
    { proposal, change }: Plan,
    finding: Finding,
    { by, rerun }: { by: string; rerun: RerunChoice | null },
  ): Promise<FixRecord> {
    const { context, fixes, findings } = this.parts;
    const { kind, title, body, repository, digest } = proposal;
    const { fix, entityRef } = finding;
    const [id, subject] = [randomBytes(16).toString('hex'), subjectOf(finding)];
    const branch = change && {
      ...change,
      name: `faultline/${fix!.type}-${id.slice(0, 12)}`,
      message: title,
    };
    const added = await fixes.add(
      id,
      {
        kind,
        entityRef,
        repository,
        title,
        body,
        fix,
        subject,
        digest,
        branch,
        by,
        createdAt: isoNow(context.clock),
        state: 'opening',
      },
      this.follower.after(CLAIM_MS),
    );
    if (rerun && !added.rerun) await fixes.setRerun(added.id, rerun);
    await fixes.link(
      added.id,
      await findingsWith(findings.store, entityRef, subject),
    );
    if (added.id !== id) return fixes.get(added.id);
    const record = await openRequest(this.parts, added, true);
    await this.follower.release(record);
    return record;
  }

  /** A drill that starts by itself takes the same right as a schedule, on each service that it faults. */
  private async choice(caller: Caller, finding: Finding): Promise<RerunChoice> {
    const { access, experiments, findings } = this.parts;
    const { entityRef } = finding;
    const services = [await experiments.serviceByRef(entityRef)];
    const subject = subjectOf(finding);
    for (const each of await findingsWith(findings.store, entityRef, subject))
      if (each.drill)
        services.push(...(await experiments.targetsOf(each.drill.experiment)));
    for (const service of services) {
      const denied = await access.whyMayNotSchedule(caller, service);
      if (denied) throw new NotAllowedError(`rerun: ${denied}`);
    }
    const choice = {
      by: caller.name,
      owners: Object.fromEntries(
        services.map(({ id, owner }) => [id, owner ?? null]),
      ),
    };
    // What would stop it later is refused now.
    const lapse = await whyLapsed(this.parts, choice, services);
    if (lapse) throw new NotAllowedError(`rerun: ${lapse}`);
    return choice;
  }

  private async progress(
    record: FixRecord,
    finding: Finding,
  ): Promise<FixProgress> {
    const { fixes, context } = this.parts;
    const [known] = await requestsOf(fixes, [finding]);
    const rollout = known?.record.id === record.id ? known.rollout : {};
    return progressOf(record, rollout, finding, context.environments);
  }

  private async asOwner<Result extends FixPreview | OpenedFix>(
    caller: Caller,
    findingId: string,
    eventId: string,
    meta: JsonObject,
    action: (finding: Finding, service: Service) => Promise<Result>,
  ): Promise<Result> {
    const { access, audit, experiments, findings } = this.parts;
    await findings.catchUp();
    const finding = await findings.store.get(findingId);
    const { entityRef, title } = finding;
    return audit.around(
      {
        eventId,
        request: caller.request,
        meta: { ...meta, by: caller.name, findingId, entityRef, title },
      },
      async () => {
        const failed = await findings.store.callersOf(findingId);
        const { service } = await targetOf(
          this.parts.places,
          finding,
          await experiments.serviceByRef(entityRef),
          (
            await Promise.all(
              failed.map(id => experiments.serviceById(id).catch(() => [])),
            )
          ).flat(),
          each => access.whyMayNotRun(caller, each),
        );
        await access.requireRun(caller, service);
        if (finding.closure)
          throw new ConflictError('The finding is closed, and needs no fix.');
        return action(finding, service);
      },
      result => {
        const { url, repository, reason } = result as Record<string, string>;
        return { url, repository, reason };
      },
    );
  }
}
