import { waitFor } from '@faultline/test-support';
import { parse } from 'yaml';
import { experimentWith } from '../../plugins/chaos-backend/src/__testUtils__/simulation/specOf';
import { signIn } from '../support/signIn';
import {
  HostPlugins,
  startHostPlugins,
  STATIC_TOKEN,
} from './startHostPlugins';

const entity = (kind, name, spec, apiVersion = 'backstage.io/v1alpha1') => ({
  apiVersion,
  kind,
  metadata: { name },
  spec,
});
const component = (name, owner = 'team-a', dependsOn: string[] = []) =>
  entity('Component', name, {
    type: 'service',
    lifecycle: 'new',
    owner,
    dependsOn,
  });
const schedule = (input = {}) => ({
  id: 'drills',
  action: 'chaos:schedule:create',
  input: {
    entityRef: 'checkout',
    environment: 'test',
    timeZone: 'Europe/Berlin',
    ...input,
  },
});
const template = (name, steps) =>
  entity(
    'Template',
    name,
    {
      type: 'service',
      steps,
      output: { id: '${{ steps.drills.output.scheduleId }}' },
    },
    'scaffolder.backstage.io/v1beta3',
  );
const check = (fact, operator, value) => ({
  type: 'json-rules-engine',
  name: fact,
  description: fact,
  factIds: ['chaosFactRetriever'],
  rule: { conditions: { all: [{ fact, operator, value }] } },
});

const FILES = {
  'all.yaml': [
    ...['team-a', 'team-b'].map(name =>
      entity('Group', name, { type: 'team', children: [] }),
    ),
    entity('User', 'ann', { memberOf: ['team-a'] }),
    component('web', 'team-a', ['component:checkout']),
    component('checkout', 'team-a', ['component:payment']),
    component('payment', 'team-b'),
    template('new', [
      {
        id: 'register',
        action: 'catalog:register',
        input: { catalogInfoUrl: '${{ parameters.url }}', optional: true },
      },
      schedule({ entityRef: '${{ parameters.name }}' }),
    ]),
    template('existing', [
      schedule({ entityRef: '${{ parameters.name }}', waitSeconds: 0 }),
    ]),
  ],
  'ledger.yaml': [component('ledger')],
};
const CHECKS = {
  gate: check('chaosGatePassed', 'equal', true),
  recent: check('chaosDaysSinceLastPass', 'lessThan', 30),
  scheduled: check('chaosHasSchedule', 'equal', true),
};

let portal: HostPlugins;
let ann: string;

async function send(path, body?, token = ann) {
  const reply = await fetch(`${portal.url}/api${path}`, {
    method: body ? 'POST' : 'GET',
    headers: {
      authorization: `Bearer ${token}`,
      'content-type': 'application/json',
    },
    body: JSON.stringify(body),
  });
  return reply.json();
}

beforeAll(async () => {
  portal = await startHostPlugins(FILES, CHECKS);
  await waitFor('the catalog', async () => {
    ann = await signIn(portal.url);
    return (
      (await send('/catalog/entities?filter=kind=template')).length === 2 &&
      (await send('/chaos/ranking')).total === 3
    );
  });
});
afterAll(() => portal.stop());

describe('search', () => {
  const found = async () =>
    (await send('/search/query?term=checkout')).results.map(
      ({ document }) => document,
    );

  it('finds a finding for those who may read it, until it closes', async () => {
    await send('/chaos/resilience?entityRef=checkout');
    const {
      items: [finding],
    } = await send('/chaos/findings');
    await waitFor('the index', async () => (await found()).length > 0);
    expect(await found()).toMatchObject([
      {
        title: finding.title,
        owner: 'group:default/team-a',
        location: `/catalog/default/component/checkout/chaos?finding=${finding.id}`,
      },
    ]);
    await portal.change({ denied: ['chaos.read'] });
    expect(await found()).toEqual([]);

    await portal.change({ denied: [], checkoutHasProbes: true });
    await send('/chaos/resilience?entityRef=checkout');
    await waitFor(
      'the last finding to go',
      async () => (await found()).length === 0,
    );
  });
});

describe('the scaffolder', () => {
  async function run(name, values, token = ann) {
    const { id } = await send(
      '/scaffolder/v2/tasks',
      { templateRef: `template:default/${name}`, values },
      token,
    );
    const events = await waitFor('the task', async () => {
      const all = await send(`/scaffolder/v2/tasks/${id}/events`);
      return all.some(({ type }) => type === 'completion') && all;
    });
    return events.at(-1).body;
  }
  const dryRun = steps =>
    send('/scaffolder/v2/dry-run', {
      template: template('dry', steps),
      values: {},
      directoryContents: [],
    });

  it('gives a service that is just registered, and not deployed, one schedule however often it runs', async () => {
    const values = { name: 'ledger', url: `${portal.filesUrl}/ledger.yaml` };
    const { output } = await run('new', values);
    expect((await run('new', values)).output).toEqual(output);
    expect((await send('/chaos/schedules')).items).toMatchObject([
      {
        id: output.id,
        owner: 'group:default/team-a',
        entityRef: 'component:default/ledger',
        authorisedBy: 'user:default/ann',
        recurrence: { days: ['tue'], time: '10:00' },
      },
    ]);
  });

  it("has the initiator's rights, and none of its own", async () => {
    const refusals = await Promise.all([
      run('existing', { name: 'payment' }),
      run('existing', { name: 'checkout' }, STATIC_TOKEN),
      run('existing', { name: 'nobody' }),
    ]);
    expect(refusals.map(({ error }) => error.message)).toEqual([
      expect.stringContaining('Only members of group:default/team-b'),
      expect.stringContaining('plugin:scaffolder is not allowed'),
      expect.stringContaining(
        'no Component or Resource component:default/nobody',
      ),
    ]);
  });

  it('accepts its examples in a dry run, which saves nothing', async () => {
    const { examples } = (await send('/scaffolder/v2/actions')).find(
      ({ id }) => id === 'chaos:schedule:create',
    );
    expect(examples).toHaveLength(3);
    for (const { example } of examples) {
      const { input } = parse(example).steps[0];
      const { log } = await dryRun([
        schedule({ ...input, entityRef: 'Web', environment: 'test' }),
      ]);
      expect(JSON.stringify(log)).toContain('Would give component:default/web');
    }
    expect((await send('/chaos/schedules')).total).toBe(1);
  });

  it.each([
    [{ environment: 'moon' }, 'runs.environment'],
    [{ timeZone: 'Berlin' }, 'timeZone: must be an IANA time zone'],
    [{ cron: '0 9 * * 1', time: '09:00' }, 'either cron, or days and time'],
    [{ cron: 'weekly' }, 'For 10:30 on weekdays'],
  ])('names what is wrong with %j in a dry run', async (input, message) => {
    expect((await dryRun([schedule(input)])).error.message).toContain(message);
  });
});

describe('Tech Insights', () => {
  const results = async name =>
    Object.fromEntries(
      (
        await send(`/tech-insights/checks/run/default/component/${name}`, {})
      ).map(({ check: { id }, result }) => [id, result]),
    );

  it("checks facts that agree with the service's tab", async () => {
    const experiment = experimentWith({ fault: { durationSeconds: 2 } });
    await send('/chaos/drills', { experiment });
    await waitFor('the gate', async () => (await results('checkout')).gate);
    expect(await results('checkout')).toEqual({
      gate: true,
      recent: true,
      scheduled: false,
    });
    expect(await results('ledger')).toEqual({
      gate: false,
      recent: false,
      scheduled: true,
    });
    const { score } = await send('/chaos/resilience?entityRef=checkout');
    const { chaosFactRetriever } = await send(
      '/tech-insights/facts/latest?entity=component:default/checkout&ids[]=chaosFactRetriever',
    );
    expect(score.value).toBeGreaterThan(0);
    expect(chaosFactRetriever.facts).toMatchObject({
      chaosScore: score.value,
      chaosOpenFindings: 0,
      chaosDaysSinceLastPass: 0,
    });
  });
});

it.each(['findings', 'services'])(
  'keeps the summaries of %s from a static token',
  async what => {
    const { error } = await send(
      `/chaos/summaries/${what}`,
      undefined,
      STATIC_TOKEN,
    );
    expect(error.name).toBe('NotAllowedError');
  },
);
