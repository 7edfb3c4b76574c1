import { InputError } from '@backstage/errors';
import { CatalogEntity, misspeltFields, probablyMeant } from '@faultline/core';
import { z } from 'zod';
import { checkShape } from '../../files/yaml';

const KINDS = [
  ...['Component', 'Resource', 'API', 'System', 'Domain'],
  ...['Group', 'User', 'Location', 'Template'],
];

const text = z
  .union([z.string(), z.number(), z.boolean()], 'expected a text')
  .transform(String);
const references = z.array(z.string()).optional();
const entitySchema = z.object({
  kind: z.string(),
  metadata: z.object({
    name: text.pipe(z.string().trim().min(1, 'it is empty')),
    namespace: text.optional(),
    title: text.optional(),
    tags: z.array(text).optional(),
    annotations: z.record(z.string(), text.catch('')).optional(),
  }),
  spec: z
    .looseObject({
      dependsOn: references,
      dependencyOf: references,
      providesApis: references,
      consumesApis: references,
    })
    .optional(),
  relations: z
    .array(z.object({ type: z.string(), targetRef: z.string() }))
    .optional(),
});

/** A key with nothing after it, which is what remains when its lines are commented out. */
function dropEmptyFields(document: any): string[] {
  return ['metadata', 'spec'].flatMap(part =>
    Object.keys(document[part] ?? {})
      .filter(key => document[part][key] === null && key !== 'name')
      .map(key => {
        delete document[part][key];
        return `${part}.${key} is empty, for which Backstage may reject the entity. Fill it in, or remove it`;
      }),
  );
}

/** The entity, with a clause in `problems` for each field that is not read. Throws if it cannot be used. */
export function checkEntity(
  where: string,
  document: any,
  problems: string[],
): CatalogEntity {
  problems.push(...dropEmptyFields(document), ...misspeltFields(document));
  const entity = checkShape(where, entitySchema, document);
  const { kind } = entity;
  if (KINDS.some(each => each.toLowerCase() === kind.toLowerCase()))
    return entity;
  throw new InputError(
    `${where} has the unknown kind ${kind}. Write ${
      probablyMeant(kind, KINDS) ?? 'Component or Resource, if it is a service'
    }.`,
  );
}
