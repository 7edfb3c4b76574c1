import { isoNow, within } from '@faultline/connectors';
import { FindingUpdate, updatesFromChecks } from '@faultline/core';
import { Service } from '@faultline/plugin-chaos-common';
import pLimit from 'p-limit';
import { findWithRevision } from '../environments/findWithRevision';
import { messageOf } from '../platform/messageOf';
import { DrillContext } from '../preflight/DrillContext';
import { Departures } from './Departures';
import { EvidenceStore } from './EvidenceStore';
import { FindingStore } from './FindingStore';

const LOOKUP_TIMEOUT_MS = 5000;
const RECHECK_MS = 15 * 60_000;
const SERVICES_PER_ROUND = 200;
const CONCURRENT_CHECKS = 4;

export interface Checked {
  /** By environment, why it could not be asked. Its findings stay as they were. */
  unanswered: Map<string, string>;
  hasNewRevision: boolean;
}

/** Reads how services are deployed: for their static findings, and for the revisions that passes depend on. */
export class StaticChecks {
  private readonly checkedAt = new Map<string, number>();

  constructor(
    private readonly findings: FindingStore,
    private readonly evidence: EvidenceStore,
    private readonly departures: Departures,
    private readonly context: Pick<DrillContext, 'clock' | 'environments'>,
  ) {}

  async check(service: Service): Promise<Checked> {
    const { clock, environments } = this.context;
    const at = isoNow(clock);
    this.checkedAt.set(service.id, clock.now());
    await this.departures.reopen(service.entityRef!);
    const checked: Checked = { unanswered: new Map(), hasNewRevision: false };
    const updates = await Promise.all(
      [...environments].map(async ([environment, configured]) => {
        const found = await within(clock, LOOKUP_TIMEOUT_MS, signal =>
          findWithRevision(configured.environment, service, signal),
        ).catch(
          error => void checked.unanswered.set(environment, messageOf(error)),
        );
        if (checked.unanswered.has(environment)) return [];
        if (
          await this.evidence.saveRevision(
            { service: service.id, environment },
            found,
            at,
          )
        )
          checked.hasNewRevision = true;
        return updatesFromChecks(service.id, environment, found, at);
      }),
    );
    updates.push(await this.lessonsOfLeftEnvironments(service, at));
    await this.findings.saveChecks(updates.flat(), {
      entityRef: service.entityRef!,
      owner: service.owner,
    });
    return checked;
  }

  /** Checks the entities that have waited longest. Gives whether any has a new revision. */
  async checkDue(services: Service[], signal?: AbortSignal): Promise<boolean> {
    const lastCheck = ({ id }: Service): number =>
      this.checkedAt.get(id) ?? -Infinity;
    const due = services
      .filter(
        service =>
          service.entityRef &&
          this.context.clock.now() - lastCheck(service) >= RECHECK_MS,
      )
      .sort((a, b) => lastCheck(a) - lastCheck(b) || 0)
      .slice(0, SERVICES_PER_ROUND);
    const limit = pLimit(CONCURRENT_CHECKS);
    const results = await Promise.all(
      due.map(service =>
        limit(async () => (signal?.aborted ? undefined : this.check(service))),
      ),
    );
    return results.some(result => result?.hasNewRevision);
  }

  /** Nothing else could close the static findings of an environment that has left the configuration. */
  private async lessonsOfLeftEnvironments(
    { id, entityRef }: Service,
    at: string,
  ): Promise<FindingUpdate[]> {
    const standing = await this.findings.standing(entityRef!);
    return standing
      .filter(
        ({ drill, environment }) =>
          !drill && !this.context.environments.has(environment),
      )
      .map(({ kind, environment }) => ({
        key: { kind, service: id, environment },
        at,
        answer: { message: `${environment} is no longer configured.` },
      }));
  }
}
