import {
  FactRetriever,
  TechInsightFact,
} from '@backstage-community/plugin-tech-insights-node';
import { parseEntityRef } from '@backstage/catalog-model';
import { ServiceSummary } from '@faultline/plugin-chaos-common';
import { ChaosBackendClient, readPages } from '@faultline/plugin-chaos-node';

const DAY_MS = 86_400_000;

function factOf(summary: ServiceSummary, now: number): TechInsightFact {
  const { lastPassAt } = summary;
  return {
    entity: parseEntityRef(summary.entityRef),
    // The checks of an app share one namespace of facts.
    facts: {
      chaosScore: summary.score,
      chaosGatePassed: summary.gatePassed,
      chaosOpenFindings: summary.openFindings,
      chaosAcceptedFindings: summary.acceptedFindings,
      chaosHasPassed: lastPassAt !== null,
      // Null fails every comparison of numbers, where an absent fact would skip the check.
      chaosDaysSinceLastPass:
        lastPassAt &&
        Math.max(0, Math.floor((now - Date.parse(lastPassAt)) / DAY_MS)),
      chaosHasSchedule: summary.hasSchedule,
    },
  };
}

export const chaosFactRetriever: FactRetriever = {
  id: 'chaosFactRetriever',
  version: '1.0.0',
  title: 'Chaos engineering',
  description: "What Faultline's drills and checks have shown of a service",
  entityFilter: [{ kind: ['component', 'resource'] }],
  schema: {
    chaosScore: {
      type: 'integer',
      description: 'The resilience score, from 0 to 100',
    },
    chaosGatePassed: {
      type: 'boolean',
      description: 'Whether its gate lets a deployment through',
    },
    chaosOpenFindings: { type: 'integer', description: 'Its open findings' },
    chaosAcceptedFindings: {
      type: 'integer',
      description: 'Its findings whose risk is accepted for now',
    },
    chaosHasPassed: {
      type: 'boolean',
      description: 'Whether any drill of it has passed',
    },
    chaosDaysSinceLastPass: {
      type: 'integer',
      description: 'Whole days since a drill of it passed, or null if none has',
    },
    chaosHasSchedule: {
      type: 'boolean',
      description:
        'Whether a schedule that is not paused drills it, or may pick it',
    },
  },
  async handler(context) {
    const chaos = new ChaosBackendClient(context);
    const summaries = readPages(page =>
      chaos.call('getServiceSummaries', page),
    );
    const facts: TechInsightFact[] = [];
    for await (const summary of summaries)
      facts.push(factOf(summary, Date.now()));
    return facts;
  },
};
