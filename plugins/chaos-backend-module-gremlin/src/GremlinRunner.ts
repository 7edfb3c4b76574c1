import { Check, LABELS } from '@faultline/plugin-chaos-common';
import {
  checkThat,
  curlCommands,
  drillIdIn,
  faultName,
  FaultObservation,
  FaultPlan,
  FaultRequest,
  Leftover,
  requestManifest,
  Runner,
  secondsUntil,
  whyNotListed,
} from '@faultline/plugin-chaos-node';
import { randomUUID } from 'node:crypto';
import { AttackCommand, attackCommand, GREMLIN_FAULTS } from './attackCommand';
import { Attack, GremlinClient } from './GremlinClient';
import { Aim, aimAt, GremlinTarget } from './GremlinTarget';
import { hasEndedCleanly, judgeAttack } from './judgeAttack';

const CLOCK_SKEW_MS = 5 * 60_000;
const AUTHORIZATION = 'Key $GREMLIN_API_KEY';

type Plan = { command: AttackCommand; aim: Aim; deadline: string };
/** Gremlin picks the id after this is stored, so the attack is found again by its annotation. */
type PlannedAttack = Plan & { drillId: string; notBefore: string };
type FoundAttack = { drillId: string; attackId: string };
type AttackState = PlannedAttack | FoundAttack;

function isKill(state: AttackState): boolean {
  return 'command' in state && state.command.type === 'shutdown';
}

function drillOf({ annotations }: Attack): string | undefined {
  return drillIdIn(faultName(annotations?.[LABELS.drill] ?? ''));
}

function attackBody(state: PlannedAttack): object {
  const { command, aim, deadline, drillId } = state;
  const seconds = String(secondsUntil(deadline));
  return {
    target: aim.target,
    command: {
      ...command,
      args: [...(isKill(state) ? [] : ['-l', seconds]), ...command.args],
    },
    includeNewTargets: false,
    annotations: { [LABELS.drill]: drillId },
  };
}

/** Runs one Gremlin attack for a drill, on hosts or on containers. */
export class GremlinRunner implements Runner {
  readonly countsHits = false;
  readonly name = 'gremlin';
  /** This process's attacks, by drill: Gremlin's lists may lag, and a kill has no state that lasts. */
  private readonly started = new Map<
    string,
    { id: string; removed: boolean }
  >();

  constructor(
    private readonly client: GremlinClient,
    private readonly targets: Map<string, GremlinTarget>,
  ) {}

  async whyNot(request: FaultRequest): Promise<string | undefined> {
    try {
      this.plan(request);
      return undefined;
    } catch (error) {
      return (error as Error).message;
    }
  }

  check(_request: FaultRequest, signal: AbortSignal): Promise<Check[]> {
    return this.checkSetup(signal);
  }

  checkSetup(signal: AbortSignal): Promise<Check[]> {
    const grant = (privilege: string) =>
      `Check runners.gremlin, and give its API key ${privilege} in that team.`;
    return Promise.all([
      checkThat(
        { id: 'gremlin-can-read', remedy: grant('EXPERIMENTS_READ') },
        async () => {
          await this.client.activeAttacks(signal);
          return "Gremlin answers, and lists the team's attacks.";
        },
      ),
      checkThat(
        { id: 'gremlin-can-halt', remedy: grant('HALT_WRITE') },
        async () => {
          await this.client.halt(randomUUID(), signal);
          return 'Gremlin does not forbid this key to halt an attack: it was tried on an id that does not exist.';
        },
      ),
    ]);
  }

  async prepare(request: FaultRequest): Promise<FaultPlan> {
    const { drillId, dependency } = request;
    const notBefore = new Date(Date.now() - CLOCK_SKEW_MS).toISOString();
    const state: PlannedAttack = { ...this.plan(request), drillId, notBefore };
    const halt = curlCommands({
      method: 'DELETE',
      urls: [this.client.urlOf('/attacks/ATTACK_ID')],
      authorization: AUTHORIZATION,
    });
    return {
      state,
      manifest: requestManifest({
        method: 'POST',
        urls: [this.client.urlOf('/attacks/new')],
        authorization: AUTHORIZATION,
        fileName: `${faultName(drillId)}.json`,
        body: attackBody(state),
      }),
      notes: [
        "Gremlin's agents ask for work at intervals, so the attack begins and halts some seconds after it is asked to.",
        ...(state.aim.agents.length
          ? ['It affects everything that runs on these hosts.']
          : []),
        ...(dependency
          ? [
              `It covers the hosts of ${dependency.service.id} on every port but 53.`,
            ]
          : []),
      ],
      manualRemoval: `In Gremlin, halt the attack annotated ${LABELS.drill}=${drillId}, or: ${halt}`,
    };
  }

  async inject(state: PlannedAttack, signal: AbortSignal): Promise<void> {
    const id = await this.client.create(attackBody(state), signal);
    this.started.set(state.drillId, { id, removed: false });
    if (drillOf(await this.client.attack(id, signal)) !== state.drillId) {
      await this.client.halt(id, signal);
      throw new Error(
        `Gremlin did not keep the annotation of attack ${id}, so it could not be found after a crash. It was halted.`,
      );
    }
  }

  async observe(
    state: AttackState,
    signal: AbortSignal,
  ): Promise<FaultObservation> {
    const attack = await this.find(state, signal);
    if (!attack)
      return {
        status: 'absent',
        affectedReplicas: [],
        evidence: 'Gremlin lists no attack of this drill.',
      };
    const started = this.started.get(state.drillId);
    const seen = judgeAttack(
      attack,
      await this.client.executions(attack.guid, signal),
      'aim' in state ? state.aim : { replicas: [], agents: [] },
      isKill(state) && started?.removed === false ? 'Successful' : 'Running',
    );
    if (seen.status === 'absent' && started?.removed)
      this.started.delete(state.drillId);
    const said = this.client.quote(attack.displayErrorMessage ?? '');
    return { ...seen, evidence: `${seen.evidence} ${said}`.trim() };
  }

  async remove(state: AttackState, signal: AbortSignal): Promise<void> {
    const started = this.started.get(state.drillId);
    if (started) {
      started.removed = true;
      await this.client.halt(started.id, signal);
      return;
    }
    const attack = await this.find(state, signal);
    if (attack && !hasEndedCleanly(attack))
      await this.client.halt(attack.guid, signal);
  }

  async listLeftovers(signal: AbortSignal): Promise<Leftover[]> {
    return (await this.client.activeAttacks(signal)).flatMap(attack => {
      const drillId = drillOf(attack);
      return drillId
        ? { drillId, state: { drillId, attackId: attack.guid } }
        : [];
    });
  }

  private plan(request: FaultRequest): Plan {
    const unlisted = whyNotListed('Gremlin', GREMLIN_FAULTS, request);
    if (unlisted) throw new Error(unlisted);
    const { id } = request.target.service;
    const target = this.targets.get(id);
    if (!target)
      throw new Error(
        `Gremlin does not know ${id}. Add it to runners.gremlin.targets.`,
      );
    return {
      command: attackCommand(request),
      aim: aimAt(target, request),
      deadline: request.deadline,
    };
  }

  private async find(
    state: AttackState,
    signal: AbortSignal,
  ): Promise<Attack | undefined> {
    if ('attackId' in state) return this.client.attack(state.attackId, signal);
    const started = this.started.get(state.drillId);
    if (started) return this.client.attack(started.id, signal);
    const attacks = await this.client.attacksSince(state.notBefore, signal);
    return attacks.find(attack => drillOf(attack) === state.drillId);
  }
}
