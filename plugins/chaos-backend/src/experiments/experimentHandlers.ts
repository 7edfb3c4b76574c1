import { Access } from '../access/Access';
import { Handlers } from '../api/Handlers';
import { DrillContext } from '../preflight/DrillContext';
import { ExperimentService } from './ExperimentService';
import { ActiveDrills, previewOf } from './previewOf';

export function experimentHandlers(parts: {
  access: Access;
  experiments: ExperimentService;
  context: DrillContext;
  store: ActiveDrills;
}): Handlers<'experiments'> {
  const { access, experiments, context, store } = parts;
  return {
    async getOffers({ caller, query }) {
      const service = await experiments.serviceByRef(query.entityRef);
      const [offers, forbidden] = await Promise.all([
        experiments.offers(service, query.environment),
        access.whyMayNotRun(caller, service),
      ]);
      return { ...offers, forbidden };
    },
    async getPreview({ caller, body: { experiment } }) {
      const targets = await experiments.targetsOf(experiment);
      const spec = await experiments.specOf(targets, experiment);
      const [preview, ...refusals] = await Promise.all([
        previewOf(spec, context, store),
        ...targets.map(service => access.whyMayNotRun(caller, service)),
      ]);
      return { ...preview, forbidden: refusals.find(Boolean) };
    },
  };
}
