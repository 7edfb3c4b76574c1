import { InputError } from '@backstage/errors';
import { Choices, counted, fillMatrix } from '@faultline/core';
import {
  CampaignPlan,
  CampaignSource,
  entityRefSchema,
  MAX_CAMPAIGN_RUNS,
} from '@faultline/plugin-chaos-common';
import { z } from 'zod';
import { ExperimentService } from '../experiments/ExperimentService';
import { messageOf } from '../platform/messageOf';
import { parseInput } from '../platform/parseInput';
import { CoveragePlanner } from '../coverage/CoveragePlanner';

export interface CampaignPlanning {
  experiments: ExperimentService;
  planner: CoveragePlanner;
}

export interface PlannedCampaign {
  title: string;
  environment: string;
  plan: CampaignPlan;
}

type Source<Kind> = Extract<CampaignSource, { kind: Kind }>;
type Draft = Pick<CampaignPlan, 'experiments' | 'skipped'> & { title: string };
type Earlier = (campaignId: string) => Promise<PlannedCampaign>;

async function generate(
  source: Source<'plan'>,
  { planner }: CampaignPlanning,
): Promise<Draft> {
  const { entityRef } = parseInput(
    z.object({ entityRef: entityRefSchema.optional() }),
    source,
  );
  let plan = await planner.plan({ ...source, entityRef });
  const environments = new Set(
    plan.items.map(({ experiment }) => experiment.blastRadius.environment),
  );
  if (environments.size > 1)
    plan = await planner.plan({
      ...source,
      entityRef,
      environment: [...environments][0],
    });
  return {
    title: `Generated plan of ${counted(plan.items.length, 'run')}, seed ${
      source.seed
    }`,
    experiments: plan.items.map(item => item.experiment),
    skipped: plan.skipped,
  };
}

async function expand(
  source: Source<'matrix'>,
  { experiments, planner }: CampaignPlanning,
): Promise<Draft> {
  const { services: refs } = parseInput(
    z.object({ services: z.array(entityRefSchema) }),
    source,
  );
  const [faults, services, workloads] = [
    [...new Set(source.faults)],
    [...new Set(refs)],
    [...new Set(source.workloads)],
  ];
  const sides = {
    fault: faults.length,
    service: services.length,
    workload: workloads.length,
    repeat: source.repeats,
  };
  const title = Object.entries(sides)
    .map(([noun, count]) => counted(count, noun))
    .join(' × ');
  const size = Object.values(sides).reduce((product, count) => product * count);
  if (size > MAX_CAMPAIGN_RUNS)
    throw new InputError(
      `source: ${title} are ${size} runs, and a campaign can have ${MAX_CAMPAIGN_RUNS}. Choose fewer, or split it.`,
    );

  let { environment } = source;
  const choices: Choices[] = [];
  const skipped: Draft['skipped'] = [];
  for (const ref of services) {
    const service = await experiments.serviceByRef(ref);
    try {
      choices.push(
        (await planner.next(service, environment, source.seed)).choices,
      );
      environment ??= choices[0].setting.environment;
    } catch (error) {
      skipped.push({ service: service.id, reason: messageOf(error) });
    }
  }
  const filled = fillMatrix({ ...source, faults, workloads }, choices);
  return {
    title,
    experiments: filled.experiments,
    skipped: [...skipped, ...filled.skipped],
  };
}

async function draft(
  source: CampaignSource,
  planning: CampaignPlanning,
  earlier: Earlier,
): Promise<Draft> {
  if (source.kind === 'plan') return generate(source, planning);
  if (source.kind === 'matrix') return expand(source, planning);
  if (source.kind === 'list')
    return {
      title: `List of ${counted(source.experiments.length, 'experiment')}`,
      experiments: source.experiments,
      skipped: [],
    };
  const { title, plan } = await earlier(source.campaignId);
  return { ...plan, title: `${title.replace(/ \(again\)$/, '')} (again)` };
}

/** Fixes every experiment of a campaign, all in one environment. Throws, with the reason, if there is none. */
export async function planCampaign(
  source: CampaignSource,
  planning: CampaignPlanning,
  earlier: Earlier,
): Promise<PlannedCampaign> {
  const { title, experiments, skipped } = await draft(
    source,
    planning,
    earlier,
  );
  if (experiments.length === 0) {
    const [first] = skipped;
    throw new InputError(
      `Nothing in this campaign can be run. ${
        first
          ? `${first.service}: ${first.reason}`
          : 'No catalog service that the constraints allow matches its filters.'
      }`,
    );
  }
  const environments = [
    ...new Set(experiments.map(({ blastRadius }) => blastRadius.environment)),
  ];
  if (environments.length > 1)
    throw new InputError(
      `source.experiments: a campaign runs in one environment, and these name ${environments.join(
        ', ',
      )}. Start one for each.`,
    );
  return {
    title,
    environment: environments[0],
    plan: { kind: 'campaign', source: source.kind, experiments, skipped },
  };
}
