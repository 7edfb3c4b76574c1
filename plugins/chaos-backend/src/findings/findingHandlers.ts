import { Access } from '../access/Access';
import { Handlers } from '../api/Handlers';
import { ExperimentService } from '../experiments/ExperimentService';
import { Environments } from '../environments/ConfiguredEnvironment';
import { requireEnvironment } from '../environments/requireEnvironment';
import { FindingService } from './FindingService';
import { ResilienceService } from './ResilienceService';

export function findingHandlers(parts: {
  access: Access;
  experiments: ExperimentService;
  findings: FindingService;
  resilience: ResilienceService;
  environments: Environments;
  /** Every answer takes in the drills that have ended, whichever backend ran them. */
  catchUp(): Promise<void>;
}): Handlers<'findings'> {
  const { access, experiments, findings, resilience, environments, catchUp } =
    parts;
  return {
    async getFindings({ caller, query }) {
      await catchUp();
      return findings.list(caller, query);
    },
    rerunFinding: ({ caller, params }) => findings.rerun(caller, params.id),
    acceptFinding: ({ caller, params, body }) =>
      findings.accept(caller, params.id, body),
    reopenFinding: ({ caller, params }) => findings.reopen(caller, params.id),
    async getResilience({ caller, query }) {
      const service = await experiments.serviceByRef(query.entityRef);
      await catchUp();
      return {
        ...(await resilience.of(service)),
        forbidden: await access.whyMayNotRun(caller, service),
      };
    },
    async getGate({ query: { entityRef, environment, revision } }) {
      if (environment !== undefined)
        requireEnvironment(environments, 'environment', environment);
      const service = await experiments.serviceByRef(entityRef);
      await catchUp();
      return (await resilience.of(service, { environment, revision })).gate;
    },
  };
}
