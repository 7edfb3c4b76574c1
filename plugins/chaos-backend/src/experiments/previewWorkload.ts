import { Constraints } from '@faultline/core';
import {
  Experiment,
  LoadChoices,
  RateSeries,
  WorkloadPreview,
} from '@faultline/plugin-chaos-common';
import { toK6, toLocust } from '@faultline/workload';
import { DrillContext } from '../preflight/DrillContext';
import { DrillSpec } from '../preflight/DrillSpec';

/** The rates that a drill would play, with scripts that play them elsewhere. */
export function previewWorkload(
  { workload: { requests } }: Experiment,
  rates: RateSeries,
  { workloads }: Constraints,
  { drills, headerSets }: DrillContext['settings'],
): WorkloadPreview {
  // A script that left out a sign-in or a check would not be the same load.
  const isPlain = requests.every(
    ({
      method,
      headerSet = '',
      journey,
      script,
      form,
      headers,
      expectedBody,
    }) =>
      method !== 'GRPC' &&
      !(
        journey ??
        script ??
        form ??
        headers ??
        expectedBody ??
        headerSets[headerSet]?.signIn
      ),
  );
  const source = {
    rps: rates.rps,
    requests,
    timeoutSeconds: drills.requestTimeoutSeconds,
    headerNames: Object.fromEntries(
      Object.entries(headerSets).map(([name, { headers }]) => [
        name,
        Object.keys(headers),
      ]),
    ),
  };
  return {
    ...rates,
    profiles: workloads.profiles,
    scripts:
      requests.length > 0 && isPlain ? [toLocust(source), toK6(source)] : [],
  };
}

/** Names only, and only those that a drill of this reach could use. */
export function loadChoicesOf(
  reach: DrillSpec['reach'],
  { workloads: { allowWrites, profiles, rps, maxRps } }: Constraints,
  { headerSets, k6Scripts }: DrillContext['settings'],
): LoadChoices {
  const receivers = reach
    .filter(({ role }) => role !== 'dependency')
    .toSorted((a, b) => Number(!!b.entryPoint) - Number(!!a.entryPoint))
    .map(({ service }) => service.id);
  const usable = (
    all: Record<string, { services: string[] }>,
  ): LoadChoices['headerSets'] =>
    Object.entries(all)
      .map(([name, { services }]) => ({
        name,
        services: services.filter(id => receivers.includes(id)),
      }))
      .filter(({ services }) => services.length > 0);
  return {
    receivers,
    headerSets: usable(headerSets),
    k6Scripts: usable(k6Scripts),
    allowWrites,
    profile: profiles.includes('steady') ? 'steady' : profiles[0],
    rps: Math.min(rps, maxRps),
  };
}
