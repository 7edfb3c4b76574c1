import { requestSchema } from '@faultline/plugin-chaos-common';
import { z } from 'zod';

const signInStepSchema = requestSchema
  .pick({
    body: true,
    form: true,
    headers: true,
    expectedStatus: true,
    expectedBody: true,
    take: true,
    protos: true,
  })
  .extend({
    /** POST with a body or a form, and otherwise GET. */
    method: requestSchema.shape.method.unwrap().optional(),
    /** At the service that the signed-in request goes to. */
    path: requestSchema.shape.path.optional(),
    /** Of an identity provider. */
    url: z.url({ protocol: /^https?$/ }).optional(),
  })
  .refine(({ path, url }) => !path !== !url, 'must have either path or url');

/** Secret headers by name, each with the services that may receive them and the sign-in that yields them. */
export const headerSetsSchema = z.record(
  z.string(),
  z
    .strictObject({
      services: z.array(z.string()),
      headers: z.record(z.string(), z.string()).default({}),
      signIn: z.array(signInStepSchema).min(1).max(10).optional(),
    })
    .superRefine(({ headers, signIn }, context) => {
      if (!signIn) return;
      const known = ['random', ...signIn.flatMap(({ take = {} }) => Object.keys(take))];
      for (const [header, value] of Object.entries(headers))
        if ([...value.matchAll(/\{\{(\w+)\}\}/g)].some(([, name]) => !known.includes(name)))
          context.addIssue({
            code: 'custom',
            path: ['headers', header],
            message: 'uses a value that no step of signIn takes',
          });
    }),
);
export type HeaderSets = z.infer<typeof headerSetsSchema>;
