import { z } from 'zod';
import { startOfferSchema } from '../drills/api';
import { drillReportSchema } from '../drills/report';
import {
  experimentFileSchema,
  experimentFolderSchema,
  overridesSchema,
} from '../files/experimentFile';
import { entityRefSchema } from '../topology/references';
import { onlyOnce } from './drillRoutes';
import { idOf, route } from './route';

export const fileRoutes = {
  files: {
    startFromFile: route('POST', '/experiment-files/drills', {
      summary:
        "Start an experiment file, or else an entity's offered drill, with some settings changed",
      access: 'owner',
      body: startOfferSchema.partial({ entityRef: true }).extend({
        file: experimentFileSchema.optional(),
        overrides: overridesSchema.default({}),
      }),
      headers: onlyOnce,
      reply: drillReportSchema,
      status: 201,
    }),
    getExperimentFile: route('GET', '/drills/:id/experiment-file', {
      summary: "A drill's experiment, as a file to keep in git",
      params: idOf("a drill's"),
      reply: z.object({ fileName: z.string(), text: z.string() }),
    }),
    getExperimentFolder: route('GET', '/experiment-files', {
      summary: 'The experiments in the folder that an entity points at',
      query: z.object({
        entityRef: entityRefSchema,
        environment: z.string().max(253).optional(),
      }),
      reply: experimentFolderSchema,
    }),
  },
};
