import { toBasicFault } from '@faultline/core';
import {
  Experiment,
  MAX_RPS,
  RateSeries,
} from '@faultline/plugin-chaos-common';
import { loadTimeVae } from './loadTimeVae';
import { Draw, parametricSampler, RateModel } from './RateModel';
import { Scale, scaleRates } from './scaleRates';
import { POINTS, PROFILES } from './shapes';

/** What is left out of the scale is the profile's default. */
export interface RateRequest extends Draw, Partial<Scale> {
  /** No rate is above this. */
  ceilingRps?: number;
  /** Leaves the model unloaded. */
  parametric?: boolean;
}

type Choice = { sampler: RateModel; fallback?: string };
let loaded: Promise<Choice> | undefined;

function bestSampler(): Promise<Choice> {
  loaded ??= loadTimeVae().then(
    sampler => ({ sampler }),
    (error: Error) => ({
      sampler: parametricSampler,
      fallback: `The TimeVAE could not be loaded (${
        error.message.split('\n')[0]
      }), so the rates are the profile's shape with white noise.`,
    }),
  );
  return loaded;
}

/** One rate per second. The same request gives the same rates. */
export async function sampleRates(request: RateRequest): Promise<RateSeries> {
  const { profile, seconds = POINTS, ceilingRps = MAX_RPS } = request;
  const usual = PROFILES[profile];
  const wanted = request.rps ?? usual.normalRps;
  const peakRps = Math.min(
    request.peakRps ?? (wanted * usual.peakRps) / usual.normalRps,
    ceilingRps,
  );
  const scale = { seconds, rps: Math.min(wanted, peakRps), peakRps };
  const { sampler, fallback }: Choice = request.parametric
    ? { sampler: parametricSampler }
    : await bestSampler();
  return {
    profile,
    sampler: sampler.name,
    rps: scaleRates(profile, await sampler.draw(request), scale),
    ...(fallback && { fallback }),
  };
}

/** The rates of an experiment while its fault is live, or undefined if it sends no load. */
export async function ratesOf(
  { workload, fault }: Pick<Experiment, 'workload' | 'fault'>,
  ceilingRps: number,
): Promise<RateSeries | undefined> {
  const { profile, rps, peakRps, seed } = workload;
  const seconds = fault.durationSeconds;
  if (profile === 'existing') return undefined;
  if (profile === 'steady' && seed === undefined)
    return {
      profile,
      sampler: 'flat',
      rps: Array(seconds).fill(Math.min(rps, ceilingRps)),
    };
  return sampleRates({
    profile,
    seed: seed ?? 0,
    fault: toBasicFault(fault).type,
    seconds,
    rps,
    peakRps,
    ceilingRps,
  });
}
