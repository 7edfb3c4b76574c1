import {
  FAULT_TYPES,
  FaultRanges,
  Narrowing,
  Range,
  ReplicaBound,
} from '@faultline/plugin-chaos-common';
import { replicasAllowed } from '../faults/replicas';
import { Constraints } from './constraintsSchema';
import { boundsOf, overlapOf } from './Range';

function common<T extends string>(
  platform: T[] | undefined,
  team: string[] | undefined,
): T[] | undefined {
  return platform && team
    ? platform.filter(name => team.includes(name))
    : platform ?? (team as T[] | undefined);
}

function defaultOf(range: Range): number | undefined {
  return typeof range === 'object' ? range.default : undefined;
}

function narrowRange(platform: Range, team: Range): Range | undefined {
  const bounds = overlapOf(platform, team);
  if (!bounds) return undefined;
  const usual = defaultOf(team) ?? defaultOf(platform);
  return {
    ...(Number.isFinite(bounds.min) && { min: bounds.min }),
    ...(Number.isFinite(bounds.max) && { max: bounds.max }),
    ...(usual !== undefined && {
      default: Math.min(Math.max(usual, bounds.min), bounds.max),
    }),
  };
}

/** A fault whose ranges have nothing in common is left out. */
function narrowFaults(
  platform: FaultRanges | undefined,
  team: FaultRanges | undefined,
  maxDurationSeconds: number,
): FaultRanges | undefined {
  if (!platform && !team) return undefined;
  const faults: FaultRanges = {};
  for (const type of FAULT_TYPES) {
    const [wide, tight] = [
      platform ? platform[type] : {},
      team ? team[type] : {},
    ];
    if (!wide || !tight) continue;
    const ranges = Object.keys({ ...wide, ...tight }).map(name => {
      const range = narrowRange(wide[name] ?? {}, tight[name] ?? {});
      return [
        name,
        range && name === 'durationSeconds'
          ? narrowRange(range, { max: maxDurationSeconds })
          : range,
      ];
    });
    if (ranges.every(([, range]) => range))
      faults[type] = Object.fromEntries(ranges);
  }
  return faults;
}

/** A share and a count can be compared only for a number of replicas. */
function narrowReplicas(
  platform: ReplicaBound,
  team: ReplicaBound | undefined,
  total: number | undefined,
): ReplicaBound {
  if (!team || (total === undefined && platform !== 'all')) return platform;
  return total === undefined ||
    replicasAllowed(team, total) <= replicasAllowed(platform, total)
    ? team
    : platform;
}

/**
 * What both the platform team and a service's team allow. It is never wider than the platform's
 * constraints, whatever the narrowing says, so a narrowing that has gone stale does no harm.
 */
export function narrow(
  platform: Constraints,
  team: Narrowing,
  replicas?: number,
): Constraints {
  const { workloads, blastRadius } = platform;
  const maxRps = Math.min(workloads.maxRps, team.workloads?.maxRps ?? Infinity);
  const maxDurationSeconds = Math.min(
    blastRadius.maxDurationSeconds,
    team.blastRadius?.maxDurationSeconds ?? Infinity,
  );
  const maxErrorRate = team.blastRadius?.maxErrorRate ?? Infinity;
  return {
    ...platform,
    environments: common(platform.environments, team.environments),
    namespaces: common(platform.namespaces, team.namespaces),
    faults: narrowFaults(platform.faults, team.faults, maxDurationSeconds),
    workloads: {
      ...workloads,
      profiles: common(workloads.profiles, team.workloads?.profiles)!,
      rps: Math.min(workloads.rps, maxRps),
      maxRps,
      allowWrites:
        workloads.allowWrites && team.workloads?.allowWrites !== false,
    },
    blastRadius: {
      replicas: narrowReplicas(
        blastRadius.replicas,
        team.blastRadius?.replicas,
        replicas,
      ),
      maxDurationSeconds,
      maxErrorRate:
        maxErrorRate >= boundsOf(blastRadius.maxErrorRate).max
          ? blastRadius.maxErrorRate
          : narrowRange(blastRadius.maxErrorRate, { max: maxErrorRate }) ??
            maxErrorRate,
    },
  };
}
