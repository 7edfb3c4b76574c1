import { Briefing } from '@faultline/plugin-chaos-common';
import { limitsOf } from '../constraints/limitsOf';
import { Choices, faultsAmong } from '../coverage/Choices';

type Schema = {
  [keyword: string]:
    | string
    | number
    | boolean
    | Schema
    | (string | null | Schema)[];
};

function object(
  properties: Record<string, Schema>,
  description?: string,
): Schema {
  return {
    type: 'object',
    ...(description && { description }),
    properties,
    required: Object.keys(properties),
    additionalProperties: false,
  };
}

/** The JSON Schema of a draft within these choices. The chain comes first, so that it is written first. */
export function draftSchemaOf(
  choices: Choices,
  { edges, cell }: Briefing,
): Schema {
  const { service, constraints, options } = choices;
  const faults = cell ? [cell.fault] : faultsAmong(choices);
  const neighbour = {
    enum: [
      ...new Set([
        service,
        ...edges.flatMap(edge => [edge.dependency, edge.dependent]),
      ]),
    ],
  };
  const dependencies = options
    .filter(option => faults.includes(option.faultType))
    .map(option => option.target.dependency ?? null);
  const faultSchemas = faults.map(type =>
    object({
      type: { const: type },
      ...Object.fromEntries(
        Object.entries(limitsOf(type, constraints)!).map(
          ([name, { min, max }]) => [
            name,
            min === max
              ? { const: min }
              : { type: 'integer', minimum: min, maximum: max },
          ],
        ),
      ),
    }),
  );
  return object({
    chain: object({
      fault: { enum: faults },
      steps: {
        type: 'array',
        description:
          "One step for each edge, from the fault towards the users. A step's dependency is the dependent of the step before it.",
        items: object({
          dependency: neighbour,
          dependent: neighbour,
          effect: {
            type: 'string',
            description: 'What the dependent sees, in one sentence.',
          },
        }),
      },
      symptom: object(
        { service: neighbour, description: { type: 'string' } },
        'What becomes visible at the service where the steps end.',
      ),
    }),
    experiment: object({
      service: { const: service },
      dependency: {
        enum: [...new Set(dependencies)],
        description:
          "For a fault on the service's calls to this dependency. Null for a fault on the service itself.",
      },
      fault: { anyOf: faultSchemas },
      workload: object({
        profile: {
          enum: cell ? [cell.profile] : constraints.workloads.profiles,
        },
        rps: {
          type: 'number',
          exclusiveMinimum: 0,
          maximum: constraints.workloads.maxRps,
          description: `The normal rate, usually ${constraints.workloads.rps}. It is raised if it is too low to prove anything.`,
        },
      }),
    }),
  });
}
