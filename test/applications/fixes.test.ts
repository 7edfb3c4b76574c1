import { text } from 'node:stream/consumers';
import { describeWith, serve } from '@faultline/test-support';
import {
  FixBench,
  MANIFEST,
  REPLICAS,
} from '../../plugins/chaos-backend/src/__testUtils__/scm/FixBench';
import { Gitea, GITEA_OWNER } from './support/Gitea';

const FILE = 'services/check out/k8s/app #1.yaml';
const SAVED_ON_WINDOWS = `\ufeff${MANIFEST.replaceAll('\n', '\r\n')}`;

describeWith({ programs: ['gitea', 'git'] }, 'fixes on a real Gitea', () => {
  const bench = new FixBench();
  let gitea;
  let door;
  let repository;
  let id;
  let count = 0;
  /** The calls whose replies never get through the door. */
  let lost;
  const get = path => gitea.call(`${repository}${path}`);
  const branches = async () => (await get('/branches')).map(({ name }) => name);

  beforeAll(async () => {
    gitea = await Gitea.start();
    door = await serve(async (request, response) => {
      const { method, url, headers } = request;
      const reply = await fetch(`${gitea.url}${url.replace(/^\/git/, '')}`, {
        method,
        headers: {
          authorization: headers.authorization,
          'content-type': 'application/json',
        },
        body: (await text(request)) || undefined,
      });
      if (lost?.test(`${method} ${url}`)) response.destroy();
      else response.writeHead(reply.status).end(await reply.text());
    });
    const host = { host: new URL(door.url).host, baseUrl: `${door.url}/git` };
    // One signs in with a token, and the other with a password.
    for (const credentials of [
      { password: await gitea.createToken() },
      { username: GITEA_OWNER, password: gitea.password },
    ])
      await bench.addBackend({ gitea: [{ ...host, ...credentials }] });
  });
  afterAll(async () => {
    await bench.stop();
    await door?.close();
    await gitea?.stop();
  });
  beforeEach(async () => {
    lost = undefined;
    const name = `shop-${count++}`;
    repository = await gitea.createRepository(name, true);
    await gitea.commit(repository, {
      [FILE]: SAVED_ON_WINDOWS,
      'services/check out/empty.yaml': '',
    });
    bench.locate(
      'checkout',
      `${door.url}/git/${GITEA_OWNER}/${name}/src/branch/main/services/check%20out/`,
    );
    await bench.reset();
    id = await bench.plant();
  });

  it('commits the diff once for clicks on two backends, opens it anew once closed, and sees the merge', async () => {
    const { digest } = await bench.preview(id);
    const before = await get('/branches/main');
    await Promise.all(bench.backends.map(on => bench.open(id, { digest }, on)));
    const [first, ...others] = await get('/pulls?state=all');
    expect(others).toEqual([]);
    expect(await get('/pulls/1/files')).toMatchObject([
      { filename: FILE, additions: 1, deletions: 1 },
    ]);
    expect(await get('/branches/main')).toEqual(before);

    await gitea.call(`${repository}/pulls/1`, { state: 'closed' }, 'PATCH');
    expect(await bench.open(id)).toMatchObject({ stage: 'open', number: 2 });
    expect((await get('/pulls/2')).head.ref).not.toBe(first.head.ref);
    bench.world.target.desiredReplicas = 1;
    await gitea.merge(repository, 2);
    await bench.follow();
    expect((await bench.finding(id)).fixProgress.stage).toBe('merged');
    expect(await get(`/raw/${encodeURI(FILE).replace('#', '%23')}`)).toBe(
      SAVED_ON_WINDOWS.replace('replicas: 1', 'replicas: 2'),
    );
  });

  it('adds a new file', async () => {
    const { workload } = REPLICAS;
    const fix = { type: 'disruption-budget', workload, selector: { a: 'b' } };
    await gitea.commit(repository, {
      'services/check out/k8s/kustomization.yaml':
        "resources: ['app #1.yaml']\n",
    });
    await bench.open(await bench.plant({ fix }, { kind: 'no-budget' }));
    expect(await get('/pulls/1.diff')).toMatch(/\+kind: PodDisruptionBudget/);
  });

  it('loses nothing and repeats nothing when replies are lost', async () => {
    const code = await bench.plant({}, { kind: 'no-limits' });
    lost = /^POST|\/issues\?/;
    for (const each of [id, code])
      expect((await bench.open(each)).stage).toBe('opening');
    lost = /^POST/;
    await bench.follow();
    for (const each of [id, code])
      expect((await bench.finding(each)).fixProgress.stage).toBe('open');
    expect(await get('/issues?state=all')).toHaveLength(2);
    expect(await branches()).toHaveLength(2);
  });

  it('gives the reason and leaves no branch where pull requests are switched off', async () => {
    await gitea.call(repository, { has_pull_requests: false }, 'PATCH');
    expect(await bench.open(id)).toEqual({
      reason: expect.stringMatching(/HTTP 404.*pull requests/),
      patch: expect.stringContaining('replicas: 2'),
    });
    expect(await branches()).toEqual(['main']);
  });

  it('refers to no issue that the evidence names', async () => {
    await gitea.call(`${repository}/issues`, { title: 'Unrelated' });
    const words = 'Fixes #1';
    await bench.plant({ fix: REPLICAS, title: words, evidence: [words] });
    await bench.open(id);
    expect(await get('/issues/1/timeline')).toBeNull();
    await gitea.call(`${repository}/issues`, { title: 'Control', body: words });
    expect(await get('/issues/1/timeline')).toHaveLength(1);
  });
});
