import { Handlers } from '../api/Handlers';
import { OutageParts, OutagePlanner } from './OutagePlanner';

export function outageHandlers(parts: OutageParts): Handlers<'outages'> {
  const planner = new OutagePlanner(parts);
  return {
    getFailureDomains: () => planner.domains(),
    getOutage: ({ caller, query: { environment, ...domain } }) =>
      planner.plan({ caller, environment, domain }),
  };
}
