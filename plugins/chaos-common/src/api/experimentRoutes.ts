import { z } from 'zod';
import { serviceConstraintsSchema } from '../constraints/narrowing';
import { narrowingChangeSchema } from '../constraints/narrowingChange';
import {
  coverageQuerySchema,
  coverageSchema,
  planQuerySchema,
  planSchema,
} from '../coverage/coverage';
import { drillPreviewSchema } from '../drills/api';
import { experimentSchema } from '../experiments/experiment';
import { combinedOffersSchema, offersSchema } from '../experiments/offers';
import {
  failureDomainListSchema,
  outageQuerySchema,
  outageSchema,
} from '../experiments/outages';
import {
  funnelSchema,
  proposalListSchema,
  proposalRequestSchema,
  proposalSchema,
} from '../proposals/proposals';
import { correctSignalSchema } from '../signals/discovery';
import { entityRefSchema } from '../topology/references';
import { route } from './route';

const service = z.object({ entityRef: entityRefSchema });

export const experimentRoutes = {
  experiments: {
    getOffers: route('GET', '/experiments', {
      summary: 'The experiments that are offered for a service',
      query: service.extend({ environment: z.string().max(253).optional() }),
      reply: offersSchema,
    }),
    getPreview: route('POST', '/previews', {
      summary:
        "An experiment's pre-flight checks, pods and manifest, without running it",
      body: z.strictObject({ experiment: experimentSchema }),
      reply: drillPreviewSchema,
    }),
  },
  outages: {
    getFailureDomains: route('GET', '/failure-domains', {
      summary: "The zones and nodes in which the catalog's services run",
      reply: failureDomainListSchema,
    }),
    getOutage: route('GET', '/outage', {
      summary:
        'The experiment that loses a node or a zone, on the services that the caller may drill',
      query: outageQuerySchema,
      reply: outageSchema,
    }),
  },
  signals: {
    correctSignal: route('PUT', '/signals/correction', {
      summary: "Correct how a service's requests are counted",
      body: correctSignalSchema,
      reply: correctSignalSchema,
    }),
  },
  constraints: {
    getConstraintsSchema: route('GET', '/constraints/schema', {
      summary: 'The JSON Schema of a constraints document',
      reply: z.record(z.string(), z.unknown()),
    }),
    getConstraints: route('GET', '/constraints', {
      summary: "A service's constraints, and how its team narrowed them",
      query: service,
      reply: serviceConstraintsSchema,
    }),
    narrowConstraints: route('PUT', '/constraints', {
      summary: "Narrow a service's constraints",
      query: service,
      body: narrowingChangeSchema,
      reply: serviceConstraintsSchema,
    }),
  },
  coverage: {
    getCoverage: route('GET', '/coverage', {
      summary: 'The cells that drills have covered',
      query: coverageQuerySchema,
      reply: coverageSchema,
    }),
    getPlan: route('GET', '/plan', {
      summary: 'The next experiments, by risk and coverage',
      query: planQuerySchema,
      reply: planSchema,
    }),
  },
  proposals: {
    getCombinedOffers: route('GET', '/experiments/combined', {
      summary: 'Experiments of several faults that involve a service',
      query: service.extend({ environment: z.string().max(253).optional() }),
      reply: combinedOffersSchema,
    }),
    getProposals: route('GET', '/proposals', {
      summary: "A service's proposals",
      query: service,
      reply: proposalListSchema,
    }),
    propose: route('POST', '/proposals', {
      summary: 'Propose an experiment, for a question or for the next cell',
      body: proposalRequestSchema,
      reply: proposalSchema,
      status: 201,
    }),
    getFunnel: route('GET', '/funnel', {
      summary: "How far each proposer's drafts got",
      reply: funnelSchema,
    }),
  },
};
