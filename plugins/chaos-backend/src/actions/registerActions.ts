import { ActionsRegistryService } from '@backstage/backend-plugin-api/alpha';
import { reportToMarkdown } from '@faultline/core';
import {
  DrillReport,
  FAULT_TYPES,
  proposalRequestSchema,
  startExperimentSchema,
  startSweepSchema,
} from '@faultline/plugin-chaos-common';
// Backstage's actions take version 3. They describe the input to an agent; our own schemas judge it.
import { z } from 'zod/v3';
import { Access } from '../access/Access';
import { groupRef } from '../platform/groupRef';
import { LogAccess } from '../diagnosis/LogAccess';
import { DrillService } from '../drills/DrillService';
import { ExperimentService } from '../experiments/ExperimentService';
import { parseInput } from '../platform/parseInput';
import { PlanningFeature } from '../proposals/createPlanningFeature';
import { RankingFeature } from '../ranking/createRankingFeature';
import { SweepService } from '../sweeps/SweepService';

interface ActionParts {
  access: Access;
  drills: DrillService;
  experiments: ExperimentService;
  logs: LogAccess;
  sweeps: SweepService;
  withComparison(report: DrillReport): Promise<DrillReport>;
  ranking: Pick<RankingFeature, 'places'>;
  proposals: PlanningFeature['proposals'];
}

const READS = { readOnly: true, destructive: false, idempotent: true };

const record = z.record(z.unknown());
const entityRef = z
  .string()
  .max(300)
  .describe('A Component or Resource, such as component:default/my-service');
const environment = z
  .string()
  .max(253)
  .optional()
  .describe('By default, the first in which the service runs');
const id = z.string().uuid().describe("The drill's id");
const reason = z
  .string()
  .max(500)
  .optional()
  .describe('Why. It is kept in the report and the audit trail');

const key = z
  .string()
  .min(1)
  .max(200)
  .optional()
  .describe('A repeat with the same key starts no second drill');

const experiment = z
  .object({
    target: z.object({
      service: z.string(),
      dependency: z.string().optional(),
    }),
    fault: z
      .object({
        type: z.enum(FAULT_TYPES as [string, ...string[]]),
        durationSeconds: z.number(),
      })
      .passthrough(),
    steps: z
      .array(record)
      .optional()
      .describe('Several faults, of which target and fault repeat the first'),
    workload: record,
    hypothesis: z.object({ minSuccessRate: z.number() }).passthrough(),
    blastRadius: z.object({
      environment: z.string(),
      namespace: z.string(),
      replicas: z.union([
        z.literal('all'),
        z.object({ count: z.number() }),
        z.object({ percent: z.number() }),
      ]),
      maxDurationSeconds: z.number(),
      maxErrorRate: z.number(),
    }),
    runner: z.string().optional(),
  })
  .describe('As list-scenarios or propose-experiment gives it');

const drillState = z.object({
  id: z.string(),
  stage: z.string().describe('The drill has ended when this is "done"'),
  verdict: z.string().nullable(),
  hypothesisHeld: z.boolean().nullable(),
  cleanup: z.string(),
  summary: z.string(),
});

function stateOf(report: DrillReport): z.infer<typeof drillState> {
  return drillState.parse(report);
}

function registerChoosing(
  actions: ActionsRegistryService,
  { access, experiments, ranking, proposals }: ActionParts,
): void {
  actions.register({
    name: 'rank-services',
    title: 'Rank services by risk',
    description:
      'Lists the services that are most worth a chaos drill, riskiest first, each with its reason and a suggested fault.',
    attributes: READS,
    schema: {
      input: () =>
        z.object({
          owner: z
            .string()
            .max(300)
            .optional()
            .describe('Only the services of this group'),
          limit: z.number().int().min(1).max(100).optional(),
        }),
      output: () => z.object({ places: z.array(record) }),
    },
    async action({ input: { owner, limit = 10 }, credentials }) {
      await access.asReader(access.callerWith(credentials));
      const places = (await ranking.places()).filter(
        place => !owner || place.owner === groupRef(owner),
      );
      return {
        output: {
          places: places
            .slice(0, limit)
            .map(({ breakdown: _, ...place }) => place),
        },
      };
    },
  });
  actions.register({
    name: 'list-scenarios',
    title: "List a service's drills",
    description:
      'Lists the experiments that can be run on a service, the recommended one first, and the faults that cannot, with the reason.',
    attributes: READS,
    schema: {
      input: () =>
        z.object({
          entityRef,
          environment,
          faultType: z.enum(FAULT_TYPES as [string, ...string[]]).optional(),
        }),
      output: () =>
        z.object({
          offers: z.array(record),
          unavailable: z.array(record),
          problem: z.string().optional(),
          forbidden: z.string().optional(),
        }),
    },
    async action({ input, credentials }) {
      const caller = await access.asReader(access.callerWith(credentials));
      const service = await experiments.serviceByRef(input.entityRef);
      const { offers, unavailable, problem } = await experiments.offers(
        service,
        input.environment,
      );
      const isWanted = (type: string): boolean =>
        !input.faultType || type === input.faultType;
      return {
        output: {
          offers: offers
            .filter(offer => isWanted(offer.experiment.fault.type))
            .map(offer => ({ ...offer })),
          unavailable: unavailable
            .filter(fault => isWanted(fault.faultType))
            .map(fault => ({ ...fault })),
          problem,
          forbidden: await access.whyMayNotRun(caller, service),
        },
      };
    },
  });
  actions.register({
    name: 'propose-experiment',
    title: 'Propose an experiment',
    description:
      'Drafts an experiment within the constraints, for a question or for what is least tested. It runs nothing. Pass on its notes: they say which parts of the question were not understood or not followed.',
    attributes: { readOnly: false, destructive: false, idempotent: false },
    schema: {
      input: () =>
        z.object({
          entityRef,
          environment,
          question: z
            .string()
            .optional()
            .describe(
              'Such as "what if a dependency is 2 s slower for 60 s at peak?"',
            ),
        }),
      output: () => z.object({ proposal: record }),
    },
    async action({ input, credentials }) {
      const caller = await access.asReader(access.callerWith(credentials));
      return {
        output: {
          proposal: {
            ...(await proposals.propose(
              caller,
              parseInput(proposalRequestSchema, input),
            )),
          },
        },
      };
    },
  });
}

function registerDrilling(
  actions: ActionsRegistryService,
  { access, drills, logs, sweeps, withComparison }: ActionParts,
): void {
  actions.register({
    name: 'start-drill',
    title: 'Start a drill',
    description:
      "Injects a real fault into a test environment, under guards. It needs a blast radius, a hypothesis and an owner's authority, and returns at once.",
    attributes: { readOnly: false, destructive: true, idempotent: false },
    schema: {
      input: () =>
        z.object({
          experiment,
          reason,
          idempotencyKey: key,
        }),
      output: () => drillState,
    },
    async action({ input: { idempotencyKey, ...request }, credentials }) {
      return {
        output: stateOf(
          await drills.start(access.callerWith(credentials), {
            ...parseInput(startExperimentSchema, request),
            idempotencyKey,
          }),
        ),
      };
    },
  });
  actions.register({
    name: 'start-sweep',
    title: 'Start a sweep',
    description:
      "Tries every fault on every call behind a service's routes, on marked requests only, in a test environment. It needs an owner's authority, and returns at once: follow it with read-report.",
    attributes: { readOnly: false, destructive: true, idempotent: false },
    schema: {
      input: () =>
        z.object({ entityRef, environment, reason, idempotencyKey: key }),
      output: () => drillState,
    },
    action: async ({ input: { idempotencyKey, ...request }, credentials }) => ({
      output: stateOf(
        await sweeps.start(access.callerWith(credentials), {
          ...parseInput(startSweepSchema, request),
          idempotencyKey,
        }),
      ),
    }),
  });
  actions.register({
    name: 'stop-drill',
    title: 'Stop a drill',
    description:
      'Removes the fault of a running drill, or cancels a queued one. Anyone may.',
    attributes: { readOnly: false, destructive: false, idempotent: true },
    schema: { input: () => z.object({ id, reason }), output: () => drillState },
    action: async ({ input, credentials }) => ({
      output: stateOf(
        await drills.stop(
          access.callerWith(credentials),
          input.id,
          input.reason,
        ),
      ),
    }),
  });
  actions.register({
    name: 'read-report',
    title: "Read a drill's report",
    description:
      'Gives the state of a drill, and its report as it stands, in Markdown.',
    attributes: READS,
    schema: {
      input: () => z.object({ id }),
      output: () => drillState.extend({ markdown: z.string() }),
    },
    async action({ input, credentials }) {
      const caller = await access.asReader(access.callerWith(credentials));
      const report = await withComparison(await logs.report(caller, input.id));
      return {
        output: { ...stateOf(report), markdown: reportToMarkdown(report) },
      };
    },
  });
}

/** Actions, which Backstage's MCP server offers as tools. Each runs under its caller's own permissions. */
export function registerActions(
  actions: ActionsRegistryService,
  parts: ActionParts,
): void {
  registerChoosing(actions, parts);
  registerDrilling(actions, parts);
}
