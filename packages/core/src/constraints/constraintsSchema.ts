import { constraintsDocumentSchema } from '@faultline/plugin-chaos-common';
import { z } from 'zod';
import { isWrite, writeRule } from './isWrite';
import { boundsOf, usualValue } from './Range';

/** What any experiment may be. A list that is left out allows everything. */
export type Constraints = z.infer<typeof constraintsDocumentSchema>;

/** What one part of the document asks for and another forbids, each with its path. */
function* contradictions({
  faults = {},
  workloads,
  blastRadius: { maxDurationSeconds },
}: Constraints): Generator<[PropertyKey[], string]> {
  for (const [type, { durationSeconds: range = {} }] of Object.entries(
    faults,
  )) {
    const { max } = boundsOf(range);
    if (
      Math.max(usualValue(range, 0), max === Infinity ? 0 : max) >
      maxDurationSeconds
    )
      yield [
        ['faults', type, 'durationSeconds'],
        `must be at most blastRadius.maxDurationSeconds, which is ${maxDurationSeconds}`,
      ];
  }
  for (const [service, requests] of Object.entries(workloads.requests ?? {})) {
    const write = requests.findIndex(isWrite);
    if (write < 0 || workloads.allowWrites) continue;
    const [field, rule] = writeRule(requests[write]);
    yield [
      ['workloads', 'requests', service, write, field],
      `${rule}, because workloads.allowWrites is off`,
    ];
  }
}

export const constraintsSchema = constraintsDocumentSchema.superRefine(
  (constraints, context) => {
    for (const [path, message] of contradictions(constraints))
      context.addIssue({ code: 'custom', path, message });
  },
);

/** The published JSON Schema. It cannot express the rules that span two fields. */
export function constraintsJsonSchema(): object {
  return {
    title: 'Faultline constraints',
    ...z.toJSONSchema(constraintsSchema, { io: 'input', target: 'draft-7' }),
  };
}
