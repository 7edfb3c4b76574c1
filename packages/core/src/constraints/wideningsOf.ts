import {
  describeReplicaBound,
  FAULT_TYPES,
  FaultType,
  Narrowing,
  PlatformLimits,
  ReplicaBound,
} from '@faultline/plugin-chaos-common';
import { Constraints } from './constraintsSchema';
import { limitsOf } from './limitsOf';
import { boundsOf, describeRange, isInRange } from './Range';

/** The constraints as an editor shows them. `environments` are those that are configured. */
export function platformLimitsOf(
  constraints: Constraints,
  environments: string[],
): PlatformLimits {
  const { profiles, maxRps, allowWrites } = constraints.workloads;
  return {
    environments: environments.filter(
      name => constraints.environments?.includes(name) !== false,
    ),
    faults: Object.fromEntries(
      FAULT_TYPES.map(type => [type, limitsOf(type, constraints)]).filter(
        ([, limits]) => limits,
      ),
    ),
    workloads: { profiles, maxRps, allowWrites },
    blastRadius: {
      ...constraints.blastRadius,
      maxErrorRate: Math.min(
        boundsOf(constraints.blastRadius.maxErrorRate).max,
        1,
      ),
    },
  };
}

function* strangers(
  path: string,
  names: string[] = [],
  allowed?: string[],
): Generator<string> {
  for (const name of new Set(names))
    if (allowed?.includes(name) === false)
      yield `${path}: "${name}" is not one of: ${
        allowed.join(', ') || '(none)'
      }.`;
}

function* above(
  path: string,
  value: number | undefined,
  limit: number,
): Generator<string> {
  if (value !== undefined && value > limit)
    yield `${path}: ${value} is more than the platform's ${limit}.`;
}

/** A share beside a count is no widening: the smaller of the two applies. */
function isWider(team: ReplicaBound, platform: ReplicaBound): boolean {
  if (platform === 'all') return false;
  if (team === 'all')
    return !('percent' in platform && platform.percent === 100);
  if ('count' in team)
    return 'count' in platform && team.count > platform.count;
  return 'percent' in platform && team.percent > platform.percent;
}

function* faultWidenings(
  { faults = {} }: Narrowing,
  allowed: PlatformLimits['faults'],
): Generator<string> {
  yield* strangers('faults', Object.keys(faults), Object.keys(allowed));
  for (const [type, ranges] of Object.entries(faults)) {
    for (const [name, limits] of Object.entries(
      allowed[type as FaultType] ?? {},
    )) {
      const range = ranges[name] ?? {};
      const outside = (
        typeof range === 'number' ? [range] : Object.values(range)
      ).find(value => !isInRange(value, limits));
      if (outside !== undefined)
        yield `faults.${type}.${name}: ${outside} is outside the platform's ${describeRange(
          limits,
        )}.`;
    }
  }
}

/** Where a narrowing asks for more than the platform team allows, each with its path and the allowed values. */
export function wideningsOf(
  team: Narrowing,
  platform: Constraints,
  environments: string[],
): string[] {
  const limits = platformLimitsOf(platform, environments);
  const { workloads = {}, blastRadius = {} } = team;
  const { replicas } = limits.blastRadius;
  return [
    ...strangers('environments', team.environments, limits.environments),
    ...strangers('namespaces', team.namespaces, platform.namespaces),
    ...faultWidenings(team, limits.faults),
    ...strangers(
      'workloads.profiles',
      workloads.profiles,
      limits.workloads.profiles,
    ),
    ...above('workloads.maxRps', workloads.maxRps, limits.workloads.maxRps),
    ...(workloads.allowWrites && !limits.workloads.allowWrites
      ? ["workloads.allowWrites: it must be false, as the platform's is."]
      : []),
    ...(blastRadius.replicas && isWider(blastRadius.replicas, replicas)
      ? [
          `blastRadius.replicas: ${describeReplicaBound(
            blastRadius.replicas,
          )} is more than the platform's ${describeReplicaBound(replicas)}.`,
        ]
      : []),
    ...above(
      'blastRadius.maxDurationSeconds',
      blastRadius.maxDurationSeconds,
      limits.blastRadius.maxDurationSeconds,
    ),
    ...above(
      'blastRadius.maxErrorRate',
      blastRadius.maxErrorRate,
      limits.blastRadius.maxErrorRate,
    ),
  ];
}
