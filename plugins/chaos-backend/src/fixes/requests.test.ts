import { generateKeyPairSync } from 'node:crypto';
import { waitFor } from '@faultline/test-support';
import {
  FixBench,
  FIXED,
  MANIFEST,
  REPLICAS,
} from '../__testUtils__/scm/FixBench';
import { MemoryRepository } from '../__testUtils__/scm/MemoryRepository';
import { ScmStandIn } from '../__testUtils__/scm/ScmStandIn';

const FILE = 'checkout/k8s/app.yaml';
const OPENING = 'POST .*/(pulls|merge_requests|issues)$';
const bench = new FixBench();
const hosts = {};

beforeAll(async () => {
  for (const type of ['github', 'gitlab'])
    hosts[type] = await ScmStandIn.start(type);
  hosts.app = await ScmStandIn.start('github');
  hosts.anonymous = await ScmStandIn.start('github');
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const app = {
    appId: 1,
    clientId: 'id',
    clientSecret: 'secret',
    privateKey: privateKey.export({ type: 'pkcs8', format: 'pem' }),
  };
  await bench.addBackend(
    {
      github: [
        hosts.github.integration,
        { ...hosts.app.integration, token: undefined, apps: [app] },
        { ...hosts.anonymous.integration, token: undefined },
      ],
      gitlab: [hosts.gitlab.integration],
    },
    { fixes: { repositories: [`${hosts.github.url}/Deploy/`] } },
  );
});
afterAll(async () => {
  await bench.stop();
  for (const host of Object.values(hosts)) await host.close();
});
beforeEach(async () => {
  await bench.reset();
  for (const host of Object.values(hosts)) {
    host.mishaps = {};
    host.calls.length = 0;
  }
});

function create(host, slug, files = { [FILE]: MANIFEST, 'README.md': 'Hi' }) {
  host.repositories.set(slug, new MemoryRepository(files));
  return host.repositories.get(slug);
}

describe.each([
  ['github', 'shop/all', 'tree', 'pull'],
  ['gitlab', 'shop/web/tree/all', '-/tree', '-/merge_requests'],
])('on %s', (type, slug, view, requests) => {
  let host;
  let repository;
  let id;
  beforeEach(async () => {
    host = hosts[type];
    repository = create(host, slug);
    bench.locate('checkout', `${host.url}/${slug}/${view}/main/checkout/`);
    id = await bench.plant();
  });

  it('shows the diff, writes nothing until asked, and then commits just that', async () => {
    const before = repository.files();
    const { patch, digest, base } = await bench.preview(id);
    expect(patch).toContain('+  replicas: 2 # für now');
    expect(base).toBe('main');
    expect(host.calls.filter(call => !call.startsWith('GET'))).toEqual([]);

    expect(await bench.open(id, { digest })).toMatchObject({
      stage: 'open',
      url: `${host.url}/${slug}/${requests}/1`,
    });
    const [{ head, title }] = repository.tickets;
    expect(title).toBe('Run 2 replicas of checkout in test');
    expect(repository.files(head)).toEqual({ ...before, [FILE]: FIXED });
    expect(repository.files()).toEqual(before);
  });

  it('opens one request for two clicks and two findings, and another after it was closed', async () => {
    const sibling = await bench.plant(
      { fix: REPLICAS },
      { kind: 'no-recovery' },
    );
    for (const each of [id, id, sibling])
      expect((await bench.open(each)).number).toBe(1);
    repository.tickets[0].state = 'closed';
    await bench.follow();
    expect((await bench.finding(sibling)).fixProgress.stage).toBe('closed');

    repository.tickets[0].state = 'open';
    expect(await bench.open(id)).toMatchObject({ number: 1, stage: 'open' });
    repository.tickets[0].state = 'closed';
    expect((await bench.open(id)).number).toBe(2);
    expect((await bench.finding(sibling)).fixProgress.number).toBe(2);
  });

  it('gives the patch and the reason if the file has changed, but not if another has', async () => {
    const { digest } = await bench.preview(id);
    repository.push({ [FILE]: `${MANIFEST}  paused: false\n` });
    expect(await bench.open(id, { digest })).toEqual({
      reason: expect.stringContaining('changed since the diff was shown'),
      patch: expect.stringContaining('paused: false'),
    });
    expect(repository.branches.size).toBe(1);

    repository.push({ [FILE]: MANIFEST, 'README.md': 'Bye' });
    await bench.open(id, { digest });
    expect(repository.files(repository.tickets[0].head)).toEqual({
      [FILE]: FIXED,
      'README.md': 'Bye',
    });
  });

  it.each(['lost-reply', 'nonsense'])(
    'finds its request and its issue again after a %s',
    async mishap => {
      host.mishaps[OPENING] = mishap;
      const code = await bench.plant({}, { kind: 'no-limits' });
      expect(await bench.open(id)).toMatchObject({ stage: 'open', number: 1 });
      expect(await bench.open(code)).toMatchObject({
        kind: 'issue',
        number: 2,
      });
      expect(repository.tickets).toHaveLength(2);
    },
  );

  it.each([
    ['the branch', { 'POST .*(git/refs|repository/commits)': 'lost-reply' }],
    ['the branch, before the request', { [OPENING]: 503 }],
    [
      'the request',
      { [OPENING]: 'lost-reply', 'GET .*/(pulls|merge_requests)$': 502 },
    ],
  ])('finishes by itself what broke off after %s', async (_, mishaps) => {
    host.mishaps = mishaps;
    expect(await bench.open(id)).toMatchObject({
      stage: 'opening',
      problem: expect.any(String),
    });
    expect((await bench.open(id)).stage).toBe('opening');
    host.mishaps = {};
    await bench.follow();
    expect((await bench.finding(id)).fixProgress).toMatchObject({
      stage: 'open',
      number: 1,
    });
    expect([repository.tickets.length, repository.branches.size]).toEqual([
      1, 2,
    ]);
  });

  it('opens no second request while the first one stalls', async () => {
    const { promise, resolve } = Promise.withResolvers();
    host.mishaps[OPENING] = promise;
    const first = bench.open(id);
    await waitFor('the call', () => host.calls.at(-1)?.match(OPENING));
    expect((await bench.open(id)).stage).toBe('opening');
    resolve();
    expect((await first).stage).toBe('open');
    expect(repository.tickets).toHaveLength(1);
  });

  it('opens nothing from a branch that is not the diff', async () => {
    host.mishaps[OPENING] = 503;
    await bench.open(id);
    repository.push({ [FILE]: 'other' }, [...repository.branches.keys()][1]);
    host.mishaps = {};
    await bench.follow();
    expect((await bench.finding(id)).fixProgress).toMatchObject({
      stage: 'closed',
      problem: expect.stringContaining('is not what the diff showed'),
    });
    expect(repository.tickets).toEqual([]);
  });

  it('names the setting after a refusal, leaves no branch, and keeps the token to itself', async () => {
    host.mishaps[OPENING] = 403;
    const refused = await bench.open(id);
    expect(refused).toEqual({
      reason: expect.stringMatching(`HTTP 403.*integrations.${type}`),
      patch: expect.stringContaining('+  replicas: 2'),
    });
    expect(repository.branches.size).toBe(1);
    const [{ logged, audited }] = bench.backends;
    expect(
      JSON.stringify([refused, await bench.finding(id), logged, audited]),
    ).not.toContain(host.token);
    host.mishaps = {};
    expect((await bench.open(id)).stage).toBe('open');
  });

  it('opens one issue, also where its first reply and the search for it failed', async () => {
    const replay = 'faultline sweep --replay "```"';
    const code = await bench.plant({ replay }, { kind: 'no-timeout' });
    host.mishaps = { [OPENING]: 'lost-reply', 'GET .*/issues': 500 };
    expect((await bench.open(code)).stage).toBe('opening');
    host.mishaps = {};
    for (let other = 0; other < 120; other++)
      repository.open({ title: 'Other', body: '' });
    await bench.follow();
    expect(await bench.open(code)).toMatchObject({ stage: 'open', number: 1 });
    expect(repository.tickets).toHaveLength(121);
    expect(repository.tickets[0].body).toContain(
      `\`\`\`\`sh\n${replay}\n\`\`\`\``,
    );
  });

  it('finds a branch with slashes, and only the folder in a repository too large to list', async () => {
    host.treeLimit = 3000;
    const others = Array.from({ length: 3001 }, (_, n) => [`x/${n}.c`, '']);
    repository.push(Object.fromEntries(others), 'release/2');
    const root = `${host.url}/${slug}/${view}/release/2/`;
    bench.locate('checkout', `${root}checkout/`);
    expect((await bench.preview(id)).base).toBe('release/2');
    bench.locate('checkout', root);
    expect((await bench.preview(id)).reason).toMatch(/too many files/);
  });
});

describe('where a fix may go', () => {
  let id;
  let own;
  beforeEach(async () => {
    own = `${hosts.github.url}/shop/checkout/tree/main/app/`;
    create(hosts.github, 'shop/checkout');
    id = await bench.plant();
  });

  it.each([
    ['a stranger’s', url => `${url}/bank/vault`, /chaos.fixes.repositories/],
    ['a listed one’s namesake', url => `${url}/deployment/x`, /chaos.fixes/],
    ['a way out', url => `${url}/deploy/x/tree/..%2F..%2Fa`, /not the address/],
    ['a way up', url => `${url}/deploy/../bank/vault`, /chaos.fixes/],
    ['a host with no token', () => `${hosts.anonymous.url}/a/b`, /credentials/],
    ['a shell’s address', () => 'ssh://git@127.0.0.1/a/b', /https:/],
  ])('calls nobody for %s', async (_, address, reason) => {
    for (const name of [
      'faultline/manifests',
      'backstage.io/source-location',
    ]) {
      bench.locate('checkout', own, {
        [name]: `url:${address(hosts.github.url)}`,
      });
      expect(await bench.preview(id)).toEqual({
        reason: expect.stringMatching(reason),
        patch: expect.stringContaining('replicas: 2'),
      });
    }
    expect(Object.values(hosts).flatMap(({ calls }) => calls)).toEqual([]);
  });

  it('follows the annotation to a listed repository, and not out of its own', async () => {
    create(hosts.github, 'deploy/staging');
    const elsewhere = `${hosts.github.url}/deploy/staging`;
    bench.locate('checkout', own, {
      'faultline/manifests': `${elsewhere}.git`,
    });
    expect((await bench.preview(id)).repository).toBe(elsewhere);
    bench.locate('checkout', own, { 'faultline/manifests': '../checkout' });
    expect((await bench.preview(id)).patch).toContain(`a/${FILE}`);
    bench.locate('checkout', own, { 'faultline/manifests': '../..' });
    expect((await bench.preview(id)).reason).toMatch(/leads out of/);
  });

  it('gives the patch for a catalog that was read from files, and offers no issue', async () => {
    bench.locate('checkout', own, {
      'backstage.io/source-location': undefined,
    });
    await bench.readCatalog();
    expect(await bench.preview(id)).toEqual({
      reason: expect.stringMatching(/does not say in which repository/),
      patch: expect.stringContaining('replicas: 2'),
    });
    const code = await bench.plant({}, { kind: 'no-limits' });
    expect((await bench.finding(code)).fixOffer).toBeUndefined();
  });

  it.each([
    [{ 'github.com/project-slug': 'Shop/Checkout' }, 'issue'],
    [{ 'github.com/project-slug': 'shop/other' }, undefined],
    [{ 'faultline/issue-url': 'https://tracker.invalid/{title}' }, undefined],
  ])('keeps to the tracker that %j names', async (annotations, kind) => {
    bench.locate('checkout', own, annotations);
    await bench.readCatalog();
    const code = await bench.plant({}, { kind: 'no-limits' });
    const { fixOffer, issueUrl } = await bench.finding(code);
    expect([fixOffer?.kind, !!issueUrl]).toEqual([kind, true]);
  });

  it('files an issue with the caller that failed, on the word of its owner', async () => {
    const web = create(hosts.github, 'shop/web');
    bench.locate('checkout', own);
    bench.locate('web', `${hosts.github.url}/shop/web/tree/main/`);
    bench.entity('web').relations[0].targetRef = 'group:default/team-b';
    await bench.readCatalog();
    const code = await bench.plant({}, { kind: 'broken-hypothesis' });
    await bench
      .knex('finding_callers')
      .insert({ finding_id: code, service: 'web', drill_id: 'a' });
    expect((await bench.finding(code)).fixOffer.forbidden).toMatch(/team-b/);
    expect((await bench.finding(code, 'bob')).fixOffer).toEqual({
      kind: 'issue',
      title: 'It is weak',
    });
    const { digest } = await bench.preview(code, 'bob');
    expect((await bench.open(code, { digest })).error.name).toBe(
      'NotAllowedError',
    );
    await bench.backends[0].send('bob', `/findings/${code}/fix`, { digest });
    expect(web.tickets).toHaveLength(1);
  });

  it('refuses and audits anybody but an owner', async () => {
    bench.locate('checkout', own);
    const [backend] = bench.backends;
    for (const [path, body, eventId, method] of [
      ['fix-previews', {}, 'fix-preview'],
      ['fix', { digest: '' }, 'fix-open'],
      ['fix/rerun', { rerun: true }, 'fix-rerun', 'PUT'],
    ]) {
      const at = `/findings/${id}/${path}`;
      const { status } = await backend.send('bob', at, body, {}, method);
      expect([status, backend.audited.at(-1)]).toMatchObject([
        403,
        { eventId, outcome: 'failure' },
      ]);
    }
    expect(hosts.github.calls).toEqual([]);
  });

  it('refuses a file that it would garble', async () => {
    create(hosts.github, 'shop/checkout', {
      'app/a.yaml': Buffer.from(MANIFEST, 'latin1'),
    });
    bench.locate('checkout', own);
    expect((await bench.preview(id)).reason).toMatch(/a.yaml is not in UTF-8/);
  });

  it('signs in as a GitHub App', async () => {
    create(hosts.app, 'shop/checkout');
    bench.locate('checkout', `${hosts.app.url}/shop/checkout/blob/-/`);
    expect((await bench.open(id)).stage).toBe('open');
    bench.locate('checkout', `${hosts.app.url}/bank/vault/tree/main/`);
    expect((await bench.preview(id)).reason).toMatch(/No GitHub App/);
  });
});
