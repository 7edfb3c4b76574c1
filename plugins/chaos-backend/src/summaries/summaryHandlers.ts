import { isoNow } from '@faultline/connectors';
import { findingSummarySchema } from '@faultline/plugin-chaos-common';
import { sortBy } from 'lodash';
import { Handlers } from '../api/Handlers';
import { findingOf, FindingRow } from '../findings/FindingRow';
import { pageOf } from './pageOf';
import { summariseServices, SummaryParts } from './summariseServices';

/** What other plugins copy in bulk. */
export function summaryHandlers(parts: SummaryParts): Handlers<'summaries'> {
  const { knex, context, findings, ranking } = parts;
  return {
    async getFindingSummaries({ query: { after, limit } }) {
      await findings.catchUp();
      const rows = await knex<FindingRow>('findings')
        .where({ closed: false })
        .where('id', '>', after)
        .orderBy('id')
        .limit(limit);
      const items = rows.map(row =>
        findingSummarySchema.parse(findingOf(row, isoNow(context.clock))),
      );
      return pageOf(items, limit, ({ id }) => id);
    },
    async getServiceSummaries({ query: { after, limit } }) {
      const rest = (await ranking.topology()).services.filter(
        ({ entityRef }) => entityRef && entityRef > after,
      );
      const items = await summariseServices(
        parts,
        sortBy(rest, 'entityRef').slice(0, limit),
      );
      return pageOf(items, limit, ({ entityRef }) => entityRef);
    },
  };
}
