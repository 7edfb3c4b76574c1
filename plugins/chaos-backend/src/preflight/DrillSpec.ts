import {
  experimentSchema,
  experimentStepSchema,
  reachMemberSchema,
  replicaBoundSchema,
  Service,
} from '@faultline/plugin-chaos-common';
import { z } from 'zod';

export const storedServiceSchema: z.ZodType<Service> = z.object({
  id: z.string(),
  entityRef: z.string().optional(),
  owner: z.string().optional(),
  annotations: z.record(z.string(), z.string()),
});

const edgeSchema = z.object({ from: z.string(), to: z.string() });

const stepSchema = experimentStepSchema.extend({
  replicas: replicaBoundSchema,
  crossingShare: z.number(),
  /** The far end of the faulted calls: the dependency, or else the target. */
  callee: z
    .object({
      hasOneCaller: z.boolean(),
      isOnlyCallee: z.boolean(),
      isStore: z.boolean(),
    })
    .optional(),
  consumer: z
    .object({
      broker: z.string(),
      queues: z.array(z.string()),
      isWorker: z.boolean(),
    })
    .optional(),
  callers: z
    .array(
      z.object({
        service: z.string(),
        crossingShare: z.number(),
        through: z.array(z.string()),
      }),
    )
    .optional(),
});

/** An experiment with the part of the topology that it touches, frozen when it was asked for. */
export const drillSpecSchema = z.object({
  /** As it was asked for. What to inject is read from `steps`. */
  experiment: experimentSchema,
  steps: z.array(stepSchema).min(1),
  /** Of all steps. The first one's target comes first, and `callsTarget` is about it. */
  reach: z.array(
    z.object({
      service: storedServiceSchema,
      role: reachMemberSchema.shape.role,
      entryPoint: z.boolean(),
      callsTarget: z.boolean(),
    }),
  ),
  /** The calls among the services in reach. */
  edges: z.array(edgeSchema).optional(),
  /** The target's edges, a change in which outdates a pass. */
  neighbourhood: z.array(z.string()).optional(),
  sweep: z
    .object({
      edges: z.array(edgeSchema.extend({ obstacle: z.string().optional() })),
      /** One for each request, with the edges that traces have shown behind it. */
      routes: z.array(
        z.object({
          name: z.string(),
          service: z.string(),
          isGuess: z.boolean(),
          crosses: z.array(edgeSchema),
        }),
      ),
      /** By caller. */
      neighbourhoods: z.record(z.string(), z.array(z.string())),
    })
    .optional(),
});
export type DrillSpec = z.infer<typeof drillSpecSchema>;

/** A further step as a drill of its own, whose reach is only the ends of its faulted calls, and its broker. */
export function specOfStep(spec: DrillSpec, index: number): DrillSpec {
  const step = spec.steps[index];
  const { service, dependency } = step.target;
  const callers = (step.callers ?? []).map(caller => caller.service);
  const ends = new Set([
    service,
    ...(dependency ? [dependency] : callers),
    ...(step.consumer ? [step.consumer.broker] : []),
  ]);
  return {
    ...spec,
    steps: [step],
    reach: [...ends].map(id => ({
      ...spec.reach.find(member => member.service.id === id)!,
      callsTarget: callers.includes(id),
    })),
  };
}
