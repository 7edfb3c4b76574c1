import {
  CampaignPlan,
  FaultType,
  RateProfile,
} from '@faultline/plugin-chaos-common';
import { Choices, faultsAmong, fillCell } from '../coverage/Choices';

export interface Matrix {
  faults: FaultType[];
  workloads: RateProfile[];
  repeats: number;
  seed: number;
}

/**
 * Every cell once, and then every cell again, so that a campaign that is cut short is still even.
 * Earlier drills play no part: the same matrix and seed give the same experiments.
 */
export function fillMatrix(
  { faults, workloads, repeats, seed }: Matrix,
  services: Choices[],
): Pick<CampaignPlan, 'experiments' | 'skipped'> {
  const fresh = services.map(choices => ({
    ...choices,
    options: choices.options.map(option => ({ ...option, drills: 0 })),
  }));
  const cells = workloads.flatMap(profile =>
    faults.flatMap(fault =>
      fresh.map(choices => ({ profile, fault, choices })),
    ),
  );
  const experiments: CampaignPlan['experiments'] = [];
  const skipped = new Map<string, CampaignPlan['skipped'][number]>();
  for (let repeat = 0; repeat < repeats; repeat++) {
    for (const { profile, fault, choices } of cells) {
      const { service } = choices;
      const filled = fillCell(
        choices,
        { service, fault, profile, repeat },
        seed,
      );
      if (filled) {
        experiments.push(filled.experiment);
        continue;
      }
      const reason = faultsAmong(choices).includes(fault)
        ? `${fault} cannot run under the ${profile} workload: the constraints forbid it, or no request is known that reaches the service.`
        : `${fault} is not offered. The Chaos tab of the service says why.`;
      skipped.set(`${service} ${reason}`, { service, reason });
    }
  }
  return { experiments, skipped: [...skipped.values()] };
}
