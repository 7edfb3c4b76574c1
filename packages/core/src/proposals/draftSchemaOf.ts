import {
  Briefing,
  FAULT_PARAMETERS,
  FAULT_TYPES,
  RATE_PROFILES,
} from '@faultline/plugin-chaos-common';
import mapValues from 'lodash/mapValues';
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

/** The chain comes first, so that it is written first. */
function draftSchema(parts: {
  faults: Record<string, Record<string, Schema>>;
  neighbour: Schema;
  service: Schema;
  dependency: Schema;
  profiles: readonly string[];
  rps: Schema;
}): Schema {
  const { faults, neighbour, service, dependency, profiles, rps } = parts;
  return object({
    chain: object({
      fault: { enum: Object.keys(faults) },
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
      service,
      dependency: {
        ...dependency,
        description:
          "For a fault on the service's calls to this dependency. Null for a fault on the service itself.",
      },
      fault: {
        anyOf: Object.entries(faults).map(([type, parameters]) =>
          object({ type: { const: type }, ...parameters }),
        ),
      },
      workload: object({ profile: { enum: [...profiles] }, rps }),
    }),
  });
}

/** The JSON Schema of any draft, with no name or limit of one service. */
export function anyDraftSchema(): Schema {
  const name = { type: 'string' };
  return draftSchema({
    faults: Object.fromEntries(
      FAULT_TYPES.filter(type => type !== 'application').map(type => [
        type,
        mapValues(FAULT_PARAMETERS[type], () => ({ type: 'integer' })),
      ]),
    ),
    neighbour: name,
    service: name,
    dependency: { anyOf: [name, { type: 'null' }] },
    profiles: RATE_PROFILES,
    rps: { type: 'number' },
  });
}

/** The JSON Schema of a draft within these choices. */
export function draftSchemaOf(
  choices: Choices,
  { edges, cell }: Briefing,
): Schema {
  const { service, constraints, options } = choices;
  const faults = cell ? [cell.fault] : faultsAmong(choices);
  const neighbours = edges.flatMap(edge => [edge.dependency, edge.dependent]);
  const dependencies = options
    .filter(option => faults.includes(option.faultType))
    .map(option => option.target.dependency ?? null);
  return draftSchema({
    faults: Object.fromEntries(
      faults.map(type => [
        type,
        mapValues(
          limitsOf(type, constraints)!,
          ({ min, max }): Schema =>
            min === max
              ? { const: min }
              : { type: 'integer', minimum: min, maximum: max },
        ),
      ]),
    ),
    neighbour: { enum: [...new Set([service, ...neighbours])] },
    service: { const: service },
    dependency: { enum: [...new Set(dependencies)] },
    profiles: cell ? [cell.profile] : constraints.workloads.profiles,
    rps: {
      type: 'number',
      exclusiveMinimum: 0,
      maximum: constraints.workloads.maxRps,
      description: `The normal rate, usually ${constraints.workloads.rps}. It is raised if it is too low to prove anything.`,
    },
  });
}
