import { within } from '@faultline/connectors';
import { PlannedEdge, selectReplicas, violationsOf } from '@faultline/core';
import {
  Check,
  PlannedRequest,
  SweepFault,
  TargetLock,
} from '@faultline/plugin-chaos-common';
import { Peer, Runner, SweepPlan } from '@faultline/plugin-chaos-node';
import { planRequests } from '@faultline/workload';
import { randomUUID } from 'node:crypto';
import pLimit from 'p-limit';
import { constraintsFor } from '../constraints/constraintsFor';
import { ConfiguredEnvironment } from '../environments/ConfiguredEnvironment';
import { messageOf } from '../platform/messageOf';
import { Checklist } from './Checklist';
import { DrillContext } from './DrillContext';
import { DrillSpec } from './DrillSpec';
import { locate } from './locate';
import { isPreviewId, newPreviewId } from './previewId';
import { targetChecks } from './targetChecks';

const CALLERS_AT_ONCE = 5;
const CALLER_TIMEOUT_MS = 15_000;

/** One service that gets proxies. */
export interface SweptCaller {
  /** What its runner names the proxies after. */
  id: string;
  peer: Required<Peer>;
  runner: Runner;
  plan: SweepPlan;
}

export interface SweepDraft {
  configured?: ConfiguredEnvironment;
  running: Required<Peer>[];
  callers: SweptCaller[];
  /** By service, why it gets no proxies. */
  leftOut: Map<string, string>;
  edges: PlannedEdge[];
  requests: PlannedRequest[];
  /** ISO 8601. The proxies end by themselves then. */
  deadline: string;
}

function requirePassed(checks: Check[]): void {
  const failed = checks.find(({ passed }) => !passed);
  if (failed) throw new Error(`${failed.message} ${failed.remedy}`);
}

class SweepPreflight {
  readonly draft: SweepDraft;
  private readonly fault: SweepFault;

  constructor(
    private readonly drillId: string,
    private readonly spec: DrillSpec,
    private readonly context: DrillContext,
    private readonly list: Checklist,
    private readonly signal?: AbortSignal,
  ) {
    const { fault, blastRadius } = spec.experiment;
    const endsAt = context.clock.now() + blastRadius.maxDurationSeconds * 1000;
    this.fault = fault as SweepFault;
    this.draft = {
      configured: context.environments.get(blastRadius.environment),
      running: [],
      callers: [],
      leftOut: new Map(),
      edges: [],
      requests: [],
      deadline: new Date(endsAt).toISOString(),
    };
  }

  async run(): Promise<void> {
    const { list, spec, draft, context } = this;
    const { configured } = draft;
    const name = spec.experiment.blastRadius.environment;
    if (!configured) {
      list.fail(
        'outside-environment',
        `There is no environment called ${name}.`,
        "Add it to the backend's configuration, under chaos.environments.",
      );
      return;
    }
    const located = await locate(spec, configured, list);
    const status = await list.ask(
      'not-halted',
      'for locks and Stop all',
      async () => ({
        halt: await context.safety.halt(),
        locks: await context.safety.locks(),
      }),
    );
    if (!located || !status) return;
    draft.running = located.running;
    list.add('not-halted', {
      fine: 'Stop all is not in force.',
      problem:
        !!status.halt &&
        `${status.halt.by} stopped all drills at ${status.halt.at}.`,
      remedy: 'Ask an administrator to lift Stop all on the Chaos page.',
    });
    await list.include('within-constraints', 'the target', signal =>
      this.checksOf(located.target, status.locks, signal),
    );
    await list.include('load', 'the requests', signal =>
      this.planRequests(signal),
    );
    await this.planCallers(status.locks);
  }

  /** What any service must pass before a drill may touch it. */
  private async checksOf(
    peer: Required<Peer>,
    locks: TargetLock[],
    signal: AbortSignal,
  ): Promise<Check[]> {
    const { experiment } = this.spec;
    const configured = this.draft.configured!;
    const { service, deployment } = peer;
    const isTarget = service.id === experiment.target.service;
    const constraints = await constraintsFor(service, this.context, deployment);
    const own = {
      ...experiment,
      target: { service: service.id },
      blastRadius: {
        ...experiment.blastRadius,
        ...(!isTarget && { namespace: deployment.namespace }),
      },
    };
    const lock = locks.find(
      each =>
        each.service === service.id &&
        each.environment === configured.environment.name,
    );
    return [
      ...violationsOf(own, constraints, deployment).map(
        ({ check, message }) => ({
          id: check,
          passed: false,
          message,
          remedy: `Change the sweep, or the limits on the Chaos tab of ${service.id}.`,
        }),
      ),
      ...(lock
        ? [
            {
              id: 'target-unlocked',
              passed: false,
              message: `${service.id} is locked, because the fault of drill ${lock.drillId} may still be there.`,
              remedy: lock.remedy,
            },
          ]
        : []),
      ...targetChecks(configured, peer, experiment.blastRadius.replicas),
      ...(await configured.environment.check(deployment, signal)),
    ];
  }

  private async planRequests(signal: AbortSignal): Promise<Check[]> {
    const { draft, spec, context } = this;
    const { environment } = draft.configured!;
    if (!environment.load.openDoor)
      throw new Error(
        `The load driver of ${environment.name} cannot send a sweep's requests.`,
      );
    const receivers = new Set<Required<Peer>>();
    draft.requests = planRequests(
      spec.experiment.workload.requests,
      context.settings.headerSets,
      service => {
        const peer = this.peerOf(service);
        if (!peer)
          throw new Error(
            `${service}, to which requests would go, does not run in ${environment.name}.`,
          );
        receivers.add(peer);
        const { namespace, name } = peer.deployment;
        return { service, namespace, name };
      },
    );
    // Requests may enter through another namespace than the target's, and that one must allow drills too.
    const checks = await Promise.all(
      [...receivers].map(({ deployment }) =>
        environment.check(deployment, signal),
      ),
    );
    return checks.flat().filter(({ passed }) => !passed);
  }

  /** A caller that cannot have proxies leaves its edges untested, and refuses nothing. */
  private async planCallers(locks: TargetLock[]): Promise<void> {
    const { draft, list, context, fault } = this;
    const { edges } = this.spec.sweep!;
    const limit = pLimit(CALLERS_AT_ONCE);
    const plans = await Promise.all(
      [...new Set(edges.map(({ from }) => from))].map(id =>
        limit(() =>
          within(
            context.clock,
            CALLER_TIMEOUT_MS,
            signal => this.planCaller(id, locks, signal),
            this.signal,
          ).catch(error => void draft.leftOut.set(id, messageOf(error))),
        ),
      ),
    );
    draft.callers = plans.flatMap(plan => plan ?? []);
    const plansOf = new Map(
      draft.callers.map(each => [each.peer.service.id, each.plan]),
    );
    draft.edges = edges.map(({ from, to, obstacle }) => ({
      from,
      to,
      obstacle:
        draft.leftOut.get(from) ?? obstacle ?? plansOf.get(from)!.leftOut[to],
    }));
    const reasons = [...draft.leftOut].filter(([id]) =>
      fault.callers.includes(id),
    );
    list.add('runner', {
      fine: `The calls of ${[...plansOf.keys()].join(', ')} get a proxy.`,
      problem:
        plansOf.size === 0 &&
        `No service can have a proxy. ${reasons[0]?.[1] ?? ''}`.trim(),
      remedy: 'Remove that cause, or run ordinary drills.',
    });
  }

  private async planCaller(
    id: string,
    locks: TargetLock[],
    signal: AbortSignal,
  ): Promise<SweptCaller> {
    const { configured, deadline } = this.draft;
    const { environment, runners } = configured!;
    const { experiment, reach, sweep } = this.spec;
    const peer = this.peerOf(id);
    if (!this.fault.callers.includes(id))
      throw new Error(`The owner of ${id} has not agreed to this sweep.`);
    if (!peer) throw new Error(`${id} does not run in ${environment.name}.`);
    requirePassed(await this.checksOf(peer, locks, signal));
    const { deployment } = peer;
    const replicas = selectReplicas(
      experiment.blastRadius.replicas,
      deployment,
    );
    if (replicas.length < deployment.replicas.length)
      throw new Error(
        `A marked call may leave any of the ${deployment.replicas.length} replicas of ${id}, and the blast radius allows a proxy in ${replicas.length}. Allow all: blastRadius.replicas: all.`,
      );
    const runner = runners.find(
      ({ name, sweeps }) => sweeps && (experiment.runner ?? name) === name,
    );
    if (!runner)
      throw new Error(
        `No runner of ${environment.name} has proxies. On hosts, run "faultline proxy" and configure runners.proxy.`,
      );
    const request = {
      drillId: isPreviewId(this.drillId) ? newPreviewId() : randomUUID(),
      target: peer,
      replicas,
      deadline,
      dependencies: sweep!.edges
        .filter(({ from }) => from === id)
        .flatMap(
          ({ to }) =>
            this.peerOf(to) ??
            reach.flatMap(({ service }): Peer[] =>
              service.id === to ? [{ service }] : [],
            ),
        ),
    };
    const plan = await runner.sweeps!.prepare(request, signal);
    const reasons = request.dependencies.map(
      ({ service }) => plan.leftOut[service.id],
    );
    if (reasons.every(Boolean)) throw new Error(reasons.join(' '));
    return { id: request.drillId, peer, runner, plan };
  }

  private peerOf(id: string): Required<Peer> | undefined {
    return this.draft.running.find(({ service }) => service.id === id);
  }
}

/** Runs every check of a sweep that can be run. It changes nothing. */
export async function preflightSweep(
  drillId: string,
  spec: DrillSpec,
  context: DrillContext,
  signal?: AbortSignal,
): Promise<{ checks: Check[]; draft: SweepDraft }> {
  const list = new Checklist(context.clock, signal);
  const run = new SweepPreflight(drillId, spec, context, list, signal);
  await run.run();
  return { checks: list.checks, draft: run.draft };
}
