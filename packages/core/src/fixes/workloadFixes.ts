import { DefinedWorkload, Fix } from '@faultline/plugin-chaos-common';

/** Long enough for a cluster to stop routing to a pod that is ending. */
const DRAIN_SECONDS = 5;

export function placeOf(
  { kind, name, namespace, definition }: DefinedWorkload,
  environment: string,
): Fix['workload'] {
  return { kind, name, namespace, environment, chart: definition?.chart };
}

/** The fixes that a workload's definition allows. One that is undefined is not needed, or not sure to be safe. */
export function workloadFixes(
  defined: DefinedWorkload,
  environment: string,
): Record<
  'replicas' | 'probe' | 'grace' | 'budget' | 'nodes' | 'zones',
  Fix | undefined
> {
  const { scalable, autoscaler, selector, unprobed, abrupt } =
    defined.definition ?? {};
  const workload = placeOf(defined, environment);
  // The keys are in the schema's order, by which a check sees that its stored finding is unchanged.
  return {
    replicas:
      scalable && defined.desiredReplicas === 1
        ? {
            type: 'replicas',
            workload,
            replicas: 2,
            ...(autoscaler && {
              autoscaler: { kind: 'HorizontalPodAutoscaler', name: autoscaler },
            }),
          }
        : undefined,
    probe: unprobed && { type: 'readiness-probe', workload, ...unprobed },
    grace: abrupt && {
      type: 'grace-period',
      workload,
      container: abrupt.container,
      sleepSeconds: DRAIN_SECONDS,
      seconds: abrupt.graceSeconds + DRAIN_SECONDS,
    },
    budget: selector && { type: 'disruption-budget', workload, selector },
    nodes: selector && { type: 'spread', workload, selector, over: 'nodes' },
    zones: selector && { type: 'spread', workload, selector, over: 'zones' },
  };
}
