import { Incident, Topology } from '@faultline/plugin-chaos-common';
import merge from 'lodash/merge';
import { briefingOf } from './briefingOf';
import { Choices } from '../coverage/Choices';
import { deterministicDrafts } from './deterministicDrafts';
import { draftSchemaOf } from './draftSchemaOf';
import { judgeDraft } from './judgeDraft';
import { parseConstraints } from '../constraints/parseConstraints';
import { candidatesFor } from '../experiments/candidatesFor';

function topologyOf(pairs: string[][]): Topology {
  return {
    services: [...new Set(pairs.flat())].map(id => ({ id, annotations: {} })),
    edges: pairs.map(([from, to]) => ({
      from,
      to,
      declared: true,
      traced: false,
      async: false,
      calls: 0,
      strength: 'untested',
    })),
    routes: [],
  };
}

function requestFor(topology: Topology, incidents: Incident[] = []) {
  const service = topology.services.find(({ id }) => id === 'checkout')!;
  const constraints = parseConstraints(
    '{ faults: { latency: { latencyMs: { max: 3000 } }, partition: , pod-kill: , http-error: , cpu-stress: }, workloads: { profiles: [steady, spike] } }',
  );
  const choices: Choices = {
    service: 'checkout',
    constraints,
    setting: {
      environment: 'lab',
      deployment: { namespace: 'shop', desiredReplicas: 2 },
      minSeconds: 0,
    },
    options: candidatesFor(topology, service)
      .filter(({ faultType }) => constraints.faults![faultType])
      .map(candidate => ({
        ...candidate,
        drills: 0,
        requests: [
          { service: 'checkout', method: 'GET', path: '/', weight: 1 },
        ],
      })),
  };
  const briefing = briefingOf({
    service,
    topology,
    choices,
    incidents,
    findings: [],
    drills: [],
  });
  return {
    choices,
    briefing,
    seed: 1,
    planned: {
      service: 'checkout',
      fault: 'partition',
      profile: 'steady',
      repeat: 0,
    } as const,
  };
}

const request = requestFor(
  topologyOf([
    ['edge', 'web'],
    ['web', 'checkout'],
    ['checkout', 'payment'],
    ['checkout', 'cart'],
    ['checkout', 'cart-store'],
    ['cart', 'checkout'],
  ]),
);
const answer = (question: string) =>
  deterministicDrafts({ ...request, question }).next().value;

describe('the deterministic proposer', () => {
  it.each([
    [
      'What if payments is slow at peak?',
      'payment',
      { type: 'latency' },
      'spike',
    ],
    [
      'payment takes 1.5 s for 2 minutes',
      'payment',
      { type: 'latency', latencyMs: 1500, durationSeconds: 120 },
      'steady',
    ],
    ['The Cart Store is down', 'cart-store', { type: 'partition' }, 'steady'],
    [
      'cart returns 503 for 40% of calls',
      'cart',
      { type: 'http-error', status: 503, percent: 40 },
      'steady',
    ],
    ['we crash 3 times', null, { type: 'pod-kill', times: 3 }, 'steady'],
    ['checkout gets slow', null, { type: 'latency' }, 'steady'],
  ])('understands "%s"', (question, dependency, fault, profile) => {
    expect(answer(question).draft.experiment).toMatchObject({
      dependency,
      fault,
      workload: { profile },
    });
  });

  it.each([
    ['payment is 9 s slow', /latencyMs is 3000 and not 9000/],
    ['the disk fills', /disk-fill cannot be run/],
    ['was passiert?', /No fault was recognised/],
    ['edge is slow', /ask on its own page/],
    ['billing is slow', /names no dependency/],
    ['payment is slow under rising load', /sawtooth profile cannot be used/],
  ])('says where it departs from "%s"', (question, note) => {
    expect(answer(question).notes.join(' ')).toMatch(note);
  });

  it('writes a compliant draft for every option', () => {
    const judged = [...deterministicDrafts(request)].map(({ draft }) =>
      judgeDraft(JSON.stringify(draft), request),
    );
    expect(judged).toHaveLength(request.choices.options.length);
    expect(judged.filter(({ reached }) => reached !== 'compliant')).toEqual([]);
  });
});

describe('judgeDraft', () => {
  const { draft } = answer('payment is slow');
  const step = (dependency: string, dependent: string) => ({
    dependency,
    dependent,
    effect: 'It waits.',
  });

  it.each([
    [
      { experiment: { fault: { latencyMs: 3001 } } },
      'fault.latencyMs: 3001 is not allowed. It must be at most 3000.',
    ],
    [
      { experiment: { fault: { durationSeconds: 301 } } },
      'fault.durationSeconds: 301 is more than',
    ],
    [
      { experiment: { fault: { latencyMs: 5, jitterMs: 50 } } },
      'fault.jitterMs: 50 is more than latencyMs',
    ],
    [
      { experiment: { fault: { type: 'constructor' } } },
      'fault.type: "constructor" is not one of: partition',
    ],
    [
      { experiment: { workload: { rps: 101 } } },
      'workload.rps: 101 is more than the allowed 100.',
    ],
    [
      { experiment: { workload: { profile: 'existing' } } },
      'workload.profile: "existing" is not one of: steady, spike.',
    ],
    [
      { experiment: { service: 'payment' } },
      'service: "payment" is not one of: checkout.',
    ],
    [
      { experiment: { dependency: 'billing' } },
      'dependency: "billing" is not one of: null, payment',
    ],
    [
      { chain: { fault: 'partition' } },
      "chain.fault: it is partition, but the experiment's fault is latency.",
    ],
    [
      { chain: { steps: [step('cart', 'checkout')] } },
      'chain.steps.0: it must be the faulted edge',
    ],
    [
      { experiment: { dependency: null } },
      'chain.steps.0: the fault is in checkout',
    ],
    [
      { chain: { steps: [{}, step('checkout', 'edge')] } },
      'chain.steps.1: edge does not depend on checkout. These do: web, cart.',
    ],
    [
      { chain: { steps: [{}, step('web', 'edge')] } },
      'chain.steps.1.dependency: it must be checkout',
    ],
    [
      { chain: { symptom: { service: 'payment' } } },
      'chain.symptom.service: it must be edge',
    ],
  ])('rejects %j', (change, problem) => {
    expect(
      judgeDraft(JSON.stringify(merge({}, draft, change)), request),
    ).toEqual({
      reached: 'well-formed',
      problems: expect.arrayContaining([expect.stringContaining(problem)]),
    });
  });

  it.each([
    { fault: { container: 'sidecar' } },
    { blastRadius: { replicas: 'all' } },
    { workload: { requests: [] } },
  ])('takes no field that is ours: %j', experiment => {
    expect(
      judgeDraft(JSON.stringify(merge({}, draft, { experiment })), request)
        .reached,
    ).toBe('generated');
  });
});

describe('what a model is sent', () => {
  it('does not grow with the catalog', () => {
    const [small, large] = [100, 1000].map(count => {
      const names = Array.from(
        { length: count },
        (_, index) => `s${1000 + index}`,
      );
      const incidents = names.map(id => ({
        id,
        service: 'checkout',
        at: '2026-01-01T00:00:00Z',
        type: id.repeat(count),
        severity: 'low' as const,
      }));
      const { choices, briefing } = requestFor(
        topologyOf(
          names.flatMap(id => [
            ['checkout', `d${id}`],
            [id, 'checkout'],
          ]),
        ),
        incidents,
      );
      return JSON.stringify([briefing, draftSchemaOf(choices, briefing)])
        .length;
    });
    expect(large).toBe(small);
    expect(large).toBeLessThan(20_000);
  });
});
