import { within } from '@faultline/connectors';
import { provesSomething } from '@faultline/core';
import { Finding } from '@faultline/plugin-chaos-common';
import pLimit from 'p-limit';
import { chaosTabPath } from '../notifications/paths';
import { messageOf } from '../platform/messageOf';
import { Rollout } from './FIX_JSON';
import { FixParts } from './FixParts';
import { FixLink, FixRecord, isLive } from './FixStore';
import { CLAIM_MS, openRequest, stateAfter } from './openRequest';
import { rerunDrill } from './rerunDrill';
import { hasRolledOut } from './rollouts';
import { findingsWith } from './subjectOf';

const TIMEOUT_MS = 25_000;
const [MIN_PAUSE_MS, MAX_PAUSE_MS] = [2000, 300_000];
/** A static finding closes as soon as the workload's definition has changed, which is before its pods are ready. */
const AFTER_CLOSURE_MS = 3_600_000;
/** An entity that has left the catalog may only be moving, and then gets its findings back. */
const AFTER_DEPARTURE_MS = 7 * 86_400_000;
const REQUESTS_PER_ROUND = 50;
const CONCURRENT_REQUESTS = 4;

interface Followed {
  link: FixLink;
  finding: Finding;
}

/** Carries requests from their opening to the rerun. It keeps nothing in memory, and any number of backends may run it. */
export class FixFollower {
  constructor(private readonly parts: FixParts) {}

  async followDue(signal: AbortSignal): Promise<void> {
    const { fixes, context } = this.parts;
    const limit = pLimit(CONCURRENT_REQUESTS);
    const follow = async (id: string): Promise<void> => {
      if (signal.aborted) return;
      if (await fixes.claim(id, this.after(0), this.after(CLAIM_MS)))
        await this.follow(await fixes.get(id));
    };
    const due = await fixes.due(this.after(0), REQUESTS_PER_ROUND);
    await Promise.all(
      due.map(id =>
        limit(follow, id).catch(error =>
          context.logger.warn(`Fix ${id} has to wait: ${messageOf(error)}`),
        ),
      ),
    );
  }

  /** Asks the host how an opened request stands. */
  async refresh(record: FixRecord): Promise<FixRecord> {
    const { context, hosts, fixes, notifier } = this.parts;
    const { repository, number, kind, state, problem } = record.request;
    const changes = await within(context.clock, TIMEOUT_MS, async signal =>
      (
        await hosts.connect(repository, signal)
      ).ticket(number!, kind === 'issue'),
    ).then(
      ticket => stateAfter(record, ticket, this.after(0)),
      error => ({ state, problem: messageOf(error) }),
    );
    if (changes.state === state && changes.problem === problem) return record;
    notifier.signal();
    return fixes.save(record, changes);
  }

  /** Gives up the claim. A request is asked about less often as it grows older. */
  async release({ id, request }: FixRecord): Promise<void> {
    const { clock } = this.parts.context;
    const { state, kind, mergedAt, createdAt } = request;
    // A host refuses a second pull request from one branch, but would take a second issue.
    if (state === 'opening' && kind === 'issue') return;
    const age = clock.now() - Date.parse(mergedAt ?? createdAt);
    const pause = Math.min(Math.max(age / 10, MIN_PAUSE_MS), MAX_PAUSE_MS);
    await this.parts.fixes.checkAt(
      id,
      state === 'closed' ? null : this.after(pause),
    );
  }

  after(ms: number): string {
    return new Date(this.parts.context.clock.now() + ms).toISOString();
  }

  private async follow(claimed: FixRecord): Promise<void> {
    const { fixes, findings, notifier } = this.parts;
    const { id, request } = claimed;
    if (isLive(request))
      await fixes.link(
        id,
        await findingsWith(findings.store, request.entityRef, request.subject),
      );
    if (request.state === 'opening') {
      await this.release(await openRequest(this.parts, claimed, false));
      notifier.signal();
      return;
    }
    const followed = await this.followed(id);
    const record =
      request.state === 'open' ? await this.refresh(claimed) : claimed;
    let isNeeded = record.request.state === 'open' && followed.length > 0;
    if (record.request.state === 'merged')
      for (const each of followed)
        if (await this.advance(record, each)) isNeeded = true;
    await (isNeeded ? this.release(record) : fixes.checkAt(id, null));
  }

  private async followed(id: string): Promise<Followed[]> {
    const { fixes, findings } = this.parts;
    const all: Followed[] = [];
    for (const link of await fixes.links('request_id', [id]))
      all.push({ link, finding: await findings.store.get(link.findingId) });
    return all.filter(({ link, finding: { openedAt, closure, drill } }) => {
      if (link.openedAt !== openedAt || closure?.drillId) return false;
      const keptMs = drill ? AFTER_DEPARTURE_MS : AFTER_CLOSURE_MS;
      return !closure || closure.at > this.after(-keptMs);
    });
  }

  /** Gives whether there is more to wait for. */
  private async advance(
    record: FixRecord,
    { link, finding }: Followed,
  ): Promise<boolean> {
    const { fixes, notifier } = this.parts;
    const { drill, closure } = finding;
    if (drill && closure) return true;
    const before = link.rollout;
    let rollout = before.at ? before : await this.look(record, finding);
    const isAutomatic = (): boolean =>
      !!(drill && record.rerun && !rollout.isUnseen && !rollout.isRerunOff);
    let isWaiting = !rollout.at;
    // Somebody may have rerun it by hand while the automatic one was waiting.
    if (rollout.at && finding.lastSeenAt <= rollout.at && isAutomatic()) {
      rollout = { ...rollout, problem: undefined };
      const { rerunDrillId, at } = rollout;
      const outcome = rerunDrillId
        ? await this.outcomeOf(rerunDrillId, finding)
        : await rerunDrill(this.parts, record, drill!.experiment, at!);
      rollout = { ...rollout, ...outcome };
      isWaiting = !!outcome && !outcome.isRerunOff;
    }
    if (JSON.stringify(rollout) === JSON.stringify(before)) return isWaiting;
    if (!(await fixes.saveRollout(link, rollout))) return true;
    notifier.signal();
    const isOffered = before.at
      ? rollout.isRerunOff && !before.isRerunOff
      : rollout.at && !isAutomatic();
    if (drill && isOffered) void this.offer(record, finding, rollout);
    return isWaiting;
  }

  private async look(
    { request }: FixRecord,
    finding: Finding,
  ): Promise<Rollout> {
    try {
      const has = await hasRolledOut(this.parts, finding, request.fix);
      if (has === false) return {};
      return { at: this.after(0), isUnseen: !has || undefined };
    } catch (error) {
      return {
        problem: `${finding.environment} could not be asked. ${messageOf(
          error,
        )}`,
      };
    }
  }

  /** Undefined once the rerun has closed the finding, or shown the weakness again. */
  private async outcomeOf(
    drillId: string,
    { id, lastSeenAt }: Finding,
  ): Promise<Rollout | undefined> {
    const { store, findings } = this.parts;
    const { stage, activity } = await store.drill(drillId);
    if (stage !== 'done' || activity === 'diagnosing') return {};
    await findings.catchUp();
    const now = await findings.store.get(id);
    if (now.closure || now.lastSeenAt > lastSeenAt) return undefined;
    const report = await store.report(drillId);
    return {
      isRerunOff: true,
      problem: `The rerun ${
        provesSomething(report) ? 'left this finding open' : 'proved nothing'
      }. ${report.summary}`,
    };
  }

  private offer(
    { request }: FixRecord,
    { id, title, owner, entityRef, service, environment }: Finding,
    { isUnseen, problem }: Rollout,
  ): Promise<void> {
    const done = request.fix ? 'is merged' : 'is closed';
    return this.parts.notifier.notify({
      recipients: [owner ?? [], request.by].flat().filter(isEntity),
      title: `Rerun a drill on ${service} to prove its fix`,
      description: `"${request.title}" ${
        isUnseen
          ? `${done}. Once the change runs in ${environment}`
          : `runs in ${environment}. Now`
      } a rerun can close the finding "${title}". ${problem ?? ''}`.trim(),
      link: chaosTabPath(entityRef),
      scope: `chaos-fix-${id}`,
    });
  }
}

/** A service principal cannot be notified. */
function isEntity(name: string): boolean {
  return /^(user|group):/.test(name);
}
