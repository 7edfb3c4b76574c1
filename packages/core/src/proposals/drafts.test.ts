import {
  experimentSchema,
  Incident,
  Topology,
} from '@faultline/plugin-chaos-common';
import fc from 'fast-check';
import merge from 'lodash/merge';
import { briefingOf } from './briefingOf';
import { Choices } from '../coverage/Choices';
import { combinationsFor } from './combinationsFor';
import { combinedOfferOf } from './combinedOfferOf';
import { deterministicDrafts, withWishedTerms } from './deterministicDrafts';
import { draftSequence } from './draftSequence';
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

function requestFor(
  topology: Topology,
  incidents: Incident[] = [],
  name = 'checkout',
) {
  const service = topology.services.find(({ id }) => id === name)!;
  const constraints = parseConstraints(
    '{ faults: { latency: { latencyMs: { max: 3000 } }, partition: , pod-kill: , http-error: , cpu-stress: }, workloads: { profiles: [steady, spike] } }',
  );
  const choices: Choices = {
    service: name,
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
        requests: [{ service: name, method: 'GET', path: '/', weight: 1 }],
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

/** As the backend answers, without a model. */
function propose(question: string) {
  const terms = withWishedTerms({ ...request, question });
  let answered = draftSequence(terms.request);
  if (!answered?.experiment) {
    const [{ draft, notes }] = deterministicDrafts(terms.request);
    answered = { ...judgeDraft(JSON.stringify(draft), terms.request), notes };
  }
  const { experiment, notes } = answered;
  return { experiment, notes: [...notes, ...terms.notesOn(experiment)] };
}

describe('any question', () => {
  const settings = { seed: 4, numRuns: 150 };
  const dependency = fc.constantFrom('payment', 'cart', 'cart-store');
  const verbs = fc.constantFrom(
    'is slow',
    'is down',
    'returns errors',
    'is unreachable',
  );
  // No two numbers are alike, and none is a default.
  const TERMS: [string, string, (experiment) => unknown, number][] = [
    ['for 47 s', '47', ({ fault }) => fault.durationSeconds, 47],
    [
      'for 7 minutes',
      '7 minutes|420',
      ({ fault }) => fault.durationSeconds,
      420,
    ],
    ['by 830 ms', '830', ({ fault }) => fault.latencyMs, 830],
    ['on 37% of calls', '37', ({ fault }) => fault.percent, 37],
    ['at 61 requests a second', '61', ({ workload }) => workload.rps, 61],
    ['at 9000 rps', '9000', ({ workload }) => workload.rps, 9000],
    [
      'with success above 96%',
      '96',
      ({ hypothesis }) => hypothesis.minSuccessRate,
      0.96,
    ],
    [
      'with p99 under 1300 ms',
      '1300',
      ({ hypothesis }) => hypothesis.maxP99Ms,
      1300,
    ],
  ];
  const terms = fc.shuffledSubarray(TERMS, { maxLength: 4 });

  it('has each of its numbers followed or named', () => {
    fc.assert(
      fc.property(dependency, verbs, terms, (name, verb, some) => {
        const { experiment, notes } = propose(
          [name, verb, ...some.map(([words]) => words)].join(' '),
        );
        expect(
          some.filter(
            ([, said, read, value]) =>
              read(experiment) !== value &&
              !new RegExp(said).test(notes.join(' ')),
          ),
        ).toEqual([]);
      }),
      settings,
    );
  });

  it('has a word that means nothing named, wherever it stands', () => {
    const rest = fc.constantFrom(
      '',
      'but not at peak',
      'then cart is slow',
      ', does checkout fail?',
    );
    fc.assert(
      fc.property(
        dependency,
        verbs,
        terms,
        rest,
        fc.nat(),
        fc.constantFrom('zorp', '遅い', '7x'),
        (name, verb, some, end, at, word) => {
          const words = [name, verb, ...some.map(([each]) => each), end]
            .join(' ')
            .split(' ');
          words.splice(at % (words.length + 1), 0, word);
          expect(propose(words.join(' ')).notes.join(' ')).toContain(word);
        },
      ),
      settings,
    );
  });

  it('never gets what it rules out', () => {
    const not = fc.constantFrom(
      'not',
      'but not',
      'except',
      'without',
      "don't touch",
      'no',
      'other than',
    );
    const unwanted = fc.constantFrom(
      ['payment', 'payment'],
      ['the cart store', 'cart-store'],
      ['kills', 'pod-kill'],
      ['partitions', 'partition'],
      ['latency', 'latency'],
      ['spikes', 'spike'],
    );
    const wanted = fc.constantFrom(
      'anything',
      'a dependency is down',
      'errors for 40 s',
    );
    fc.assert(
      fc.property(
        wanted,
        not,
        unwanted,
        fc.boolean(),
        (wish, word, [said, name], isFirst) => {
          const parts = [wish, `${word} ${said}`];
          const { target, fault, workload } = propose(
            (isFirst ? parts.reverse() : parts).join(', '),
          ).experiment;
          expect([
            target.dependency,
            fault.type,
            workload.profile,
          ]).not.toContain(name);
        },
      ),
      settings,
    );
  });

  it('gets an answer, whatever its characters', () => {
    fc.assert(
      fc.property(
        fc.string({ unit: 'grapheme', minLength: 1, maxLength: 200 }),
        question => {
          expect(propose(question).experiment).toBeDefined();
        },
      ),
      { ...settings, numRuns: 50 },
    );
  });
});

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
    ['payment slow by 2,000 ms', 'payment', { latencyMs: 2000 }, 'steady'],
    ['payment slow by 1,5 s', 'payment', { latencyMs: 1500 }, 'steady'],
    ['payment is down 45 s', 'payment', { durationSeconds: 45 }, 'steady'],
    ['payment returns 503s', 'payment', { status: 503 }, 'steady'],
    [
      '500 ms to payment with 50 ms of jitter, 30 seconds',
      'payment',
      { latencyMs: 500, jitterMs: 50, durationSeconds: 30 },
      'steady',
    ],
    [
      'payment is down at 500 requests per second, error rate under 5%',
      'payment',
      { type: 'partition' },
      'steady',
    ],
    [
      'payment is not slow but down',
      'payment',
      { type: 'partition' },
      'steady',
    ],
    [
      "don't kill payment, slow it down",
      'payment',
      { type: 'latency' },
      'steady',
    ],
    ['slow cart, not payment', 'cart', { type: 'latency' }, 'steady'],
    [
      'payment is slow, but not at peak',
      'payment',
      { type: 'latency' },
      'steady',
    ],
    [
      'cut off anything but payment, or cart',
      'cart-store',
      { type: 'partition' },
      'steady',
    ],
    ['cart is down, payment is not', 'cart', { type: 'partition' }, 'steady'],
    ['can we cope without cart?', 'cart', { type: 'partition' }, 'steady'],
    ['what if there is no cart', 'cart', { type: 'partition' }, 'steady'],
    [
      'payment and cart must not be touched. A dependency is down',
      'cart-store',
      { type: 'partition' },
      'steady',
    ],
    [
      "don't run longer than 30 seconds: kill a replica",
      null,
      { type: 'pod-kill', durationSeconds: 30 },
      'steady',
    ],
    ["we can't reach cart", 'cart', { type: 'partition' }, 'steady'],
    ['take payment down', 'payment', { type: 'partition' }, 'steady'],
    ['a CPU spike of 70%', null, { loadPercent: 70 }, 'steady'],
    [
      'a dependency is 2 s slower for 40 s at peak',
      'payment',
      { latencyMs: 2000, durationSeconds: 40 },
      'spike',
    ],
    [
      'payment is slow 2 minutes',
      'payment',
      { durationSeconds: 120 },
      'steady',
    ],
    ['delay payment for 250ms', 'payment', { latencyMs: 250 }, 'steady'],
    [
      '40 s of a 2 s delay on cart',
      'cart',
      { latencyMs: 2000, durationSeconds: 40 },
      'steady',
    ],
    ['cart is down for 1m30s', 'cart', { durationSeconds: 90 }, 'steady'],
    [
      'cart is down for no more than two minutes',
      'cart',
      { durationSeconds: 120 },
      'steady',
    ],
    ['half of the calls to cart fail', 'cart', { percent: 50 }, 'steady'],
    ['cart is rate limited', 'cart', { status: 429 }, 'steady'],
    ['checkout gets slow', null, { type: 'latency' }, 'steady'],
    ['checkout returns errors', null, { type: 'http-error' }, 'steady'],
    ['payment takes over 2 seconds', 'payment', { latencyMs: 2000 }, 'steady'],
    ['payment latency > 500 ms', 'payment', { latencyMs: 500 }, 'steady'],
    ['payment answers after 700 ms', 'payment', { latencyMs: 700 }, 'steady'],
    ['payment is down over 45 s', 'payment', { durationSeconds: 45 }, 'steady'],
    ...[
      'payment is slow by over 2 s for over 40 s',
      '2 s of payment latency over 40 s',
      'Over 40 s, payment is 2 s slower',
    ].map((question): [string, string, object, string] => [
      question,
      'payment',
      { latencyMs: 2000, durationSeconds: 40 },
      'steady',
    ]),
  ])('understands "%s"', (question, dependency, fault, profile) => {
    expect(answer(question).draft.experiment).toMatchObject({
      dependency,
      fault,
      workload: { profile },
    });
  });

  it.each([
    ['payment is 9 s slow', /Added latency \(ms\) is 3000 and not 9000/],
    ['payment is slow on 3 pods', /"3 pods" was left aside/],
    ['payment returns 500 on 50% of the pods', /"50% of the pods" was left/],
    ['payment is slow on one pod', /"one pod" was left aside/],
    ['payment is slow in Frankfurt', /Not understood.*"frankfurt"/],
    ['payment is slow and fails', /Not understood.*"fails"/],
    [
      'payment is slow, success for gold users above 95%',
      /"success for gold users above"/,
    ],
    ['payment is slow at 20 rps or 40 rps', /"40 rps" was left aside/],
    ['payment is rate limited to 10 rps', /"to 10 rps" was left aside/],
    ['payment is slow, without load', /Not understood.*"without load"/],
    ['payment is slow for 30 s, not 60 s', /Not understood.*"not 60 s"/],
    ['cart and payment are slow', /not on the calls to cart/],
    ['checkout and cart are slow', /"and checkout"/],
    ['checkout is slow, is payment fine?', /not on the calls to payment/],
    ['kill payment', /pod-kill cannot be run on the calls to payment/],
    ['payment is slow for 2 s', /read as how long the fault lasts/],
    [
      'payment is slow for an hour',
      /is 300 and not 3600, because the constraints/,
    ],
    ['payment fails 2.5% of calls', /is 3 and not 2.5/],
    ['payment returns 500', /no share, so 30%/],
    ['payment is slow, with a peak of 50 rps', /read as the normal one/],
    ['payment is down 40% of the time', /"40% of the time" was left aside/],
    ['payment is slow, p90 under 800 ms', /"p90 under 800 ms" was left aside/],
    [
      'payment is down, mean latency < 1 s',
      /"mean latency under 1 s" was left/,
    ],
    ['payment is down after 10 s', /"after 10 s" was left aside/],
    ['payment is slow, we recover within 9 s', /"within 9 s" was left aside/],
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

describe("a question's exclusions", () => {
  it.each([
    ['payment is slow', 'not payment', 'payment'],
    ['payment is slow', 'no latency', 'latency'],
    ['payment is slow at peak', 'not at peak', 'spike'],
    ['partition checkout', 'leave cart alone', 'cart'],
  ])('reject the draft "%s" under "%s"', (drafted, question, name) => {
    const text = JSON.stringify(answer(drafted).draft);
    expect(judgeDraft(text, request).reached).toBe('compliant');
    expect(judgeDraft(text, { ...request, question })).toEqual({
      reached: 'well-formed',
      problems: [`The question rules out ${name}.`],
    });
  });

  it('keep a spared dependency from being cut off with all the others', () => {
    const { target, fault } = propose(
      'not payment, cart or the cart store',
    ).experiment;
    expect(target.dependency).toBeUndefined();
    expect(fault.type).not.toBe('partition');
    expect(propose('partition checkout, not cart').notes).toContain(
      'partition on checkout cuts all of its calls, and any to cart too.',
    );
  });

  it.each([
    ['leave payment alone, cart is slow, then a dependency is down', false],
    ['cart is slow but not payment, then payment is down', true],
  ])('hold for each step that does not name them: %s', (question, isHit) => {
    const { steps } = propose(question).experiment;
    expect(steps.map(({ target }) => target.dependency === 'payment')).toEqual([
      false,
      isHit,
    ]);
  });
});

describe("a question's objective and rate", () => {
  it('hold against a draft with a higher rate', () => {
    const { draft } = answer('payment is slow at 90 rps');
    draft.experiment.workload.rps = 90;
    const terms = withWishedTerms({
      ...request,
      question: 'payment is slow at 40 rps',
    });
    expect(judgeDraft(JSON.stringify(draft), terms.request)).toMatchObject({
      experiment: { workload: { rps: 40 } },
    });
  });

  it.each([
    '300 ms latency to payment for 20 seconds, success rate at least 95% and p99 under 800 ms',
    'With p99 latency < 0.8 s and 95% of requests succeeding, is payment 300ms slower for 20 s?',
    'errors stay below 5% and p99 within 800 ms if payment has a delay of 300 ms, 20 seconds',
  ])('are not taken for its fault: "%s"', question => {
    expect(propose(question)).toMatchObject({
      experiment: {
        fault: { type: 'latency', latencyMs: 300, durationSeconds: 20 },
        hypothesis: { minSuccessRate: 0.95, maxP99Ms: 800 },
      },
      notes: [],
    });
  });

  it.each([
    'keep 95% success with 30% errors from payment',
    '95% success, 30% errors from payment',
    '95% success at 30% errors from payment',
    'payment errors on 30% of calls; success 95%',
    'payment errors on 30% of calls success at least 95%',
    'success rate, at least 95%, when payment has 30% errors',
  ])('are not swapped with its fault\'s share: "%s"', question => {
    expect(propose(question)).toMatchObject({
      experiment: {
        fault: { type: 'http-error', percent: 30 },
        hypothesis: { minSuccessRate: 0.95 },
      },
      notes: [],
    });
  });

  it.each([
    ['payment is down, keep latency under 800 ms', { type: 'partition' }],
    ['payment is down, latency p99 < 800 ms', { type: 'partition' }],
    ['payment is down, latency of checkout < 0.8 s', { type: 'partition' }],
    ['payment is down, 99th percentile below 800 ms', { type: 'partition' }],
    ['response time under 800 ms, payment is 300 ms slow', { latencyMs: 300 }],
    ['do we answer within 800 ms if payment takes 1 s', { latencyMs: 1000 }],
  ])('bound the latency in "%s"', (question, fault) => {
    expect(propose(question)).toMatchObject({
      experiment: { fault, hypothesis: { maxP99Ms: 800 } },
      notes: [],
    });
  });

  it.each([
    ['at 50 requests per second', 50, /^$/],
    ['at 50 req/s', 50, /^$/],
    ['at 3,000 a minute', 50, /^$/],
    ['at 1200 req/min', 20, /^$/],
    ['at 1800 rpm', 30, /^$/],
    ['but not at 50 rps', 15, /Not understood/],
    ['at 5000 rps', 100, /not 5000, because the constraints allow 100/],
    ['at 1 rps', 15, /not 1, because fewer might not prove/],
    ['with a success rate of 100%', 15, /The objective was left aside/],
  ])('follow "%s", or say why not', (words, rps, note) => {
    const { experiment, notes } = propose(`payment is down for 60 s ${words}`);
    expect(experiment.workload.rps).toBe(rps);
    expect(notes.join(' ')).toMatch(note);
  });
});

describe('several faults', () => {
  const outline = experiment =>
    experimentSchema
      .parse(experiment)
      .steps.map(
        ({ target, fault, startAfterSeconds }) =>
          `${startAfterSeconds}+${fault.durationSeconds} ${fault.type} ${target.service}>${target.dependency}`,
      );
  const ask = (question: string) => draftSequence({ ...request, question });

  it('follow each other or overlap as the question says', () => {
    const { experiment } = ask(
      'cart-store is lost for 20 s, then payment is slow for 30 s while cart returns 503 for 10 s',
    );
    expect(outline(experiment)).toEqual([
      '0+20 partition checkout>cart-store',
      '20+30 latency checkout>payment',
      '20+10 http-error checkout>cart',
    ]);
  });

  it.each([
    ['then after 10 s', 30],
    ['then, 10 seconds later,', 30],
    ['and after 10 s', 10],
  ])('wait as "%s" says', (joint, start) => {
    const { experiment, notes } = ask(
      `cart is lost for 20 s, ${joint} payment is down for 30 s`,
    );
    expect(outline(experiment)[1]).toBe(
      `${start}+30 partition checkout>payment`,
    );
    expect(notes).toEqual([]);
  });

  it.each([
    ['Does checkout fail while payment is slow?', 'latency'],
    ['If payment is slow, then does checkout break?', 'latency'],
    ['payment is down and checkout times out', 'partition'],
    ['Will it get slow or time out while payment is down?', 'partition'],
    ['Would web return errors when payment is down?', 'partition'],
  ])('do not include the consequence in "%s"', (question, type) => {
    expect(ask(question)).toBeUndefined();
    expect(answer(question).draft.experiment).toMatchObject({
      dependency: 'payment',
      fault: { type },
    });
  });

  it.each([
    'Does checkout time out if cart is down while payment is slow?',
    'Can checkout survive cart being down while payment is slow?',
    'cart is down and payment is slow, then will checkout hang?',
  ])('are found beside what is asked in "%s"', question => {
    expect(ask(question).experiment.steps).toMatchObject([
      { target: { dependency: 'cart' }, fault: { type: 'partition' } },
      { target: { dependency: 'payment' }, fault: { type: 'latency' } },
    ]);
  });

  it('are not read into a question about one', () => {
    expect(ask('payment is slow and times out')).toBeUndefined();
    expect(ask('cart and payment are slow')).toBeUndefined();
  });

  it('say why they cannot be live together', () => {
    expect(ask('checkout crashes while payment is slow').problem).toMatch(
      /takes down replicas of checkout/,
    );
  });

  it('are proposed from what a sweep found, and from how a fault spreads', () => {
    const topology = topologyOf([
      ['web', 'checkout'],
      ['checkout', 'payment'],
      ['checkout', 'db'],
      ['checkout', 'cache'],
    ]);
    topology.services.find(({ id }) => id === 'db').type = 'database';
    topology.edges[1].strength = topology.edges[2].strength = 'hard';
    const calls = ['cache', 'db'].map(to => ({ from: 'checkout', to }));
    const requests = [
      { service: 'web', method: 'GET', path: '/buy', weight: 1 },
    ];
    const offers = combinationsFor(topology, 'checkout', [
      { route: 'GET /buy', calls, requests },
      {
        route: 'GET /pay',
        calls: [{ from: 'checkout', to: 'payment' }],
        requests,
      },
    ]).map(each =>
      combinedOfferOf(each, id => requestFor(topology, [], id).choices),
    );
    expect(offers.map(({ experiment }) => outline(experiment))).toEqual([
      ['0+120 http-error checkout>cache', '60+60 http-error checkout>db'],
      ['0+120 partition checkout>cache', '60+60 latency checkout>db'],
      ['0+120 latency checkout>payment', '60+60 latency web>checkout'],
    ]);
    expect(offers[0].experiment).toMatchObject({
      fault: { percent: 100 },
      workload: { requests },
    });
    // Each step's requests keep the rate that would prove it alone.
    expect(offers[2].experiment.workload).toMatchObject({
      rps: 30,
      requests: [{ service: 'checkout' }, { service: 'web' }],
    });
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
