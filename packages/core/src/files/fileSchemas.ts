import {
  experimentFileSchema,
  gatePolicySchema,
} from '@faultline/plugin-chaos-common';
import { z } from 'zod';

function forEditors(title: string, schema: z.ZodType): object {
  return {
    title,
    ...z.toJSONSchema(schema, { io: 'input', target: 'draft-7' }),
  };
}

/** The JSON Schemas of the files that teams keep in git, by file name. */
export function fileSchemas(): Record<string, object> {
  return {
    'experiment.schema.json': {
      ...forEditors('Faultline experiment', experimentFileSchema),
      anyOf: [{ required: ['target', 'fault'] }, { required: ['steps'] }],
    },
    'gate.schema.json': forEditors('Faultline gate policy', gatePolicySchema),
  };
}
