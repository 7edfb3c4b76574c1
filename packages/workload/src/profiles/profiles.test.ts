import {
  BASIC_FAULT_TYPES,
  RATE_PROFILES,
} from '@faultline/plugin-chaos-common';
import fc from 'fast-check';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { ratesOf, sampleRates } from './sampleRates';
import { PROFILES, shapeOf } from './shapes';

const mean = values =>
  values.reduce((sum, value) => sum + value, 0) / values.length;
const median = values => [...values].sort((a, b) => a - b)[values.length >> 1];
const draw = async (profile, more = {}) =>
  (await sampleRates({ profile, seed: 1, ...more })).rps;
const SEEDS = Array.from({ length: 20 }, (_, seed) => seed);

describe.each([
  ['timevae', false],
  ['parametric', true],
])('the %s sampler', (sampler, parametric) => {
  it.each(RATE_PROFILES)(
    'gives %s the same rates for a seed, and others for another',
    async profile => {
      const series = await sampleRates({ profile, seed: 1, parametric });
      expect(series).toEqual({
        profile,
        sampler,
        rps: await draw(profile, { parametric }),
      });
      expect(series.rps).toHaveLength(600);
      expect(await draw(profile, { seed: 2, parametric })).not.toEqual(
        series.rps,
      );
    },
  );

  it.each(RATE_PROFILES)('keeps the shape of %s', async profile => {
    const shape = shapeOf(profile);
    const errors = [];
    for (const seed of SEEDS) {
      const rates = await draw(profile, { seed, parametric });
      errors.push(
        mean(rates.map((rate, point) => Math.abs(rate / shape[point] - 1))),
      );
    }
    expect(median(errors)).toBeLessThan(0.2);
    expect(Math.max(...errors)).toBeLessThan(0.6);
  });

  it('has the length asked for, and is never above the peak or the ceiling', async () => {
    const rate = fc.double({ min: 0.001, max: 10_000, noNaN: true });
    const requests = fc.record({
      profile: fc.constantFrom(...RATE_PROFILES),
      seed: fc.integer({ min: 0, max: 2 ** 32 - 1 }),
      fault: fc.constantFrom(...BASIC_FAULT_TYPES),
      seconds: fc.integer({ min: 1, max: 3600 }),
      rps: rate,
      peakRps: fc.option(rate, { nil: undefined }),
      ceilingRps: rate,
    });
    await fc.assert(
      fc.asyncProperty(requests, async request => {
        const { rps } = await sampleRates({ ...request, parametric });
        const highest = Math.min(
          request.ceilingRps,
          request.peakRps ?? Infinity,
        );
        expect(rps).toHaveLength(request.seconds);
        expect(rps.every(each => each >= 0 && each <= highest)).toBe(true);
      }),
      { seed: 6, numRuns: 50 },
    );
  });
});

it('lets each fault change the adversarial rates more than the others', async () => {
  const change = async (profile, fault) => {
    const [without, under] = [
      await draw(profile),
      await draw(profile, { fault }),
    ];
    return mean(
      under.map((rate, point) => Math.abs(rate / without[point] - 1)),
    );
  };
  for (const fault of BASIC_FAULT_TYPES) {
    expect(await change('steady', fault)).toBe(0);
    expect(await change('adversarial', fault)).toBeGreaterThan(
      Math.max(0.05, 2 * (await change('sawtooth', fault))),
    );
  }
});

it.each([1, 5, 13, 20, 61])(
  'keeps the spike in a drill of %i s, cut to the ceiling',
  async seconds => {
    const rates = await draw('spike', {
      seconds,
      rps: 10,
      ceilingRps: 100,
      parametric: true,
    });
    expect(Math.max(...rates)).toBeGreaterThan(70);
    expect(rates.filter(rate => rate > 15).length).toBeLessThanOrEqual(
      seconds * 0.075 + 2,
    );
  },
);

it('opens an adversarial drill with its burst, then drops and climbs', async () => {
  const rates = await draw('adversarial', {
    seconds: 60,
    rps: 20,
    fault: 'pod-kill',
  });
  expect(mean(rates.slice(0, 9))).toBeGreaterThan(40);
  expect(Math.max(...rates.slice(9, 15))).toBeLessThan(1);
  expect(mean(rates.slice(45))).toBeGreaterThan(2 * mean(rates.slice(15, 30)));
});

it('leaves steady load without a seed flat, and existing traffic alone', async () => {
  const fault = { type: 'store-latency', durationSeconds: 3 };
  const of = workload =>
    ratesOf({ fault, workload: { rps: 7, requests: [], ...workload } }, 100);
  expect(await of({ profile: 'steady' })).toEqual({
    profile: 'steady',
    sampler: 'flat',
    rps: [7, 7, 7],
  });
  expect(await of({ profile: 'steady', seed: 0 })).toMatchObject({
    sampler: 'timevae',
  });
  expect(await of({ profile: 'existing' })).toBeUndefined();
});

it('ships a small decoder that knows every profile and fault', () => {
  const folder = join(__dirname, '../../model');
  expect(statSync(join(folder, 'decoder.onnx')).size).toBeLessThan(5_000_000);
  const { profiles, faults } = require(join(folder, 'inputs.json'));
  expect(profiles).toEqual(Object.keys(PROFILES));
  expect([...faults].sort()).toEqual([...BASIC_FAULT_TYPES].sort());
});

it('uses the shapes, and says why, where the runtime cannot load', async () => {
  jest.resetModules();
  jest.doMock('onnxruntime-web', () => {
    throw new Error('WebAssembly is not defined\nRequire stack:');
  });
  expect(
    await require('./sampleRates').sampleRates({ profile: 'spike', seed: 1 }),
  ).toEqual({
    ...(await sampleRates({ profile: 'spike', seed: 1, parametric: true })),
    fallback: expect.stringContaining('(WebAssembly is not defined)'),
  });
});
