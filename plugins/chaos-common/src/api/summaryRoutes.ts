import {
  findingSummariesSchema,
  pageQuerySchema,
  serviceSummariesSchema,
} from '../summaries/summaries';
import { route } from './route';

export const summaryRoutes = {
  summaries: {
    getFindingSummaries: route('GET', '/summaries/findings', {
      summary: 'Every open and accepted finding, in brief',
      openTo: 'plugin:search',
      query: pageQuerySchema,
      reply: findingSummariesSchema,
    }),
    getServiceSummaries: route('GET', '/summaries/services', {
      summary: "Every service's score, gate and findings, in brief",
      openTo: 'plugin:tech-insights',
      query: pageQuerySchema,
      reply: serviceSummariesSchema,
    }),
  },
};
