import { execFile } from 'node:child_process';
import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { repoPath, waitFor } from '@faultline/test-support';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { XMLParser } from 'fast-xml-parser';
import { merge } from 'lodash';
import { quickDrills } from '../support/quickDrills';
import { Portal } from '../support/portal';
import { startSandbox } from '../support/sandbox';

jest.setTimeout(240_000);

const TOKENS = {
  ci: 'marker-token-of-the-pipeline',
  unlisted: 'marker-token-of-a-stranger',
};

// Only a read, since even the hardened shop repeats a write.
const REQUIRED_SWEEP = {
  target: 'checkout',
  fault: 'sweep',
  workload: { requests: [{ service: 'frontend', path: '/checkout' }] },
};

describe('agents and pipelines, on the real portal', () => {
  let sandbox;
  let portal;
  let folder;
  const clients = {};

  async function use(who, tool, input) {
    const result = await clients[who].callTool({
      name: `chaos.${tool}`,
      arguments: input,
    });
    if (result.isError) throw new Error(result.content[0].text);
    return (
      result.structuredContent ??
      JSON.parse(result.content[0].text.replace(/^```json|```$/g, ''))
    );
  }

  function faultline(...words) {
    const env = { PATH: process.env.PATH, FAULTLINE_TOKEN: TOKENS.ci };
    return new Promise(done =>
      execFile(
        process.execPath,
        [
          repoPath('packages/cli/bin/faultline'),
          ...words,
          '--portal',
          portal.url,
        ],
        { cwd: folder, env },
        (error, stdout) => done({ status: error?.code ?? 0, stdout }),
      ),
    );
  }

  beforeAll(async () => {
    folder = await mkdtemp(join(tmpdir(), 'faultline-ci-'));
    await cp(repoPath('examples/catalog'), folder, { recursive: true });
    await writeFile(
      join(folder, 'chaos/checkout/sweep.yaml'),
      JSON.stringify(REQUIRED_SWEEP),
    );
    await writeFile(
      join(folder, 'chaos/checkout/gate.yaml'),
      'requires: { experiments: [sweep] }',
    );
    sandbox = await startSandbox();
    const externalAccess = Object.entries(TOKENS).map(([subject, token]) => ({
      type: 'static',
      options: { subject, token },
    }));
    portal = await Portal.start({
      config: merge(quickDrills(sandbox), {
        backend: { auth: { externalAccess } },
        catalog: {
          locations: [{ type: 'file', target: join(folder, 'all.yaml') }],
        },
        auth: {
          providers: {
            guest: {
              userEntityRef: 'user:default/olga',
              ownershipEntityRefs: [
                'group:default/team-orders',
                'group:default/team-fulfilment',
              ],
            },
          },
        },
        chaos: {
          servicePrincipals: [{ subject: 'ci', owners: ['team-orders'] }],
        },
      }),
    });
    await portal.offered({
      service: 'cart',
      fault: 'partition',
      dependency: 'cart-store',
    });
    for (const [who, token] of Object.entries({
      owner: portal.token,
      unlisted: TOKENS.unlisted,
    })) {
      clients[who] = new Client({ name: 'test', version: '1' });
      const requestInit = { headers: { authorization: `Bearer ${token}` } };
      await clients[who].connect(
        new StreamableHTTPClientTransport(
          new URL(`${portal.url}/api/mcp-actions/v1`),
          { requestInit },
        ),
      );
    }
  });
  afterAll(async () => {
    await Promise.all(Object.values(clients).map(client => client.close()));
    await portal?.stop();
    await sandbox?.stop();
    await rm(folder, { recursive: true });
  });

  it('an MCP client ranks, lists, proposes, starts, stops and reads, each as its caller may', async () => {
    const { tools } = await clients.owner.listTools();
    expect(
      tools
        .filter(tool => tool.annotations.destructiveHint)
        .map(tool => tool.name),
    ).toEqual(['chaos.start-drill', 'chaos.start-sweep']);
    await expect(use('unlisted', 'rank-services', {})).rejects.toThrow(
      /servicePrincipals/,
    );
    const { places } = await use('owner', 'rank-services', {
      owner: 'team-orders',
    });
    expect(places.map(place => place.service)).toContain('cart');
    expect(places.map(place => place.service)).not.toContain('frontend');

    const { offers, forbidden } = await use('owner', 'list-scenarios', {
      entityRef: 'cart',
      faultType: 'store-latency',
    });
    const [{ experiment }] = offers;
    expect(forbidden).toBeUndefined();
    const others = await use('owner', 'list-scenarios', {
      entityRef: 'frontend',
    });
    expect(others.forbidden).toMatch(/Only members/);
    expect(
      (await use('owner', 'propose-experiment', { entityRef: 'cart' })).proposal
        .experiment.target.service,
    ).toBe('cart');
    expect(
      (
        await use('owner', 'propose-experiment', {
          entityRef: 'cart',
          question: 'cart-store is slow on Tuesdays',
        })
      ).proposal.notes,
    ).toContain('Not understood, and left aside: "tuesdays".');

    await expect(
      use('owner', 'start-drill', { experiment: others.offers[0].experiment }),
    ).rejects.toThrow(/Only members/);
    for (const part of ['blastRadius', 'hypothesis']) {
      await expect(
        use('owner', 'start-drill', {
          experiment: { ...experiment, [part]: undefined },
        }),
      ).rejects.toThrow(part);
    }
    const { id } = await use('owner', 'start-drill', { experiment });
    await use('owner', 'stop-drill', { id, reason: 'not now' });
    const report = await waitFor('the end', () =>
      use('owner', 'read-report', { id }).then(
        read => read.stage === 'done' && read,
      ),
    );
    expect(report.markdown).toMatch(/Aborted: .*olga stopped it \(not now\)/);
  });

  it('a pipeline gets an exit status, JUnit XML and a summary, and its retry starts no second drill', async () => {
    const words = [
      'drill',
      'run',
      'cart',
      '--fault',
      'store-unreachable',
      '--wait',
      '--output',
      'json',
      '--idempotency-key',
      'build-7',
      '--reason',
      '<a> & "b"',
    ];
    const first = await faultline(
      ...words,
      '--junit',
      'drill.xml',
      '--summary',
      'summary.md',
    );
    const retry = await faultline(...words);
    expect([first.status, retry.status]).toEqual([1, 1]);
    expect(JSON.parse(retry.stdout)).toMatchObject({
      id: JSON.parse(first.stdout).id,
      hypothesisHeld: false,
    });
    expect(
      (
        await faultline(
          'gate',
          'cart',
          '--junit',
          'gate.xml',
          '--summary',
          'summary.md',
        )
      ).status,
    ).toBe(1);

    const suiteIn = async file =>
      new XMLParser({ ignoreAttributes: false, attributeNamePrefix: '' }).parse(
        await readFile(join(folder, file)),
        true,
      ).testsuites.testsuite;
    expect(await suiteIn('drill.xml')).toMatchObject({
      failures: '1',
      errors: '0',
      testcase: {
        failure: { message: expect.stringMatching(/hypothesis broken/) },
      },
    });
    expect((await suiteIn('gate.xml')).testcase.failure.message).toMatch(
      /finding/,
    );
    expect(await readFile(join(folder, 'summary.md'), 'utf8')).toMatch(
      /^# Store unreachable[^]*\n# Resilience gate/,
    );
  });

  it("an offered drill of the shop's consumer gives its edge to the queue a strength", async () => {
    const edge = { service: 'email', dependency: 'order-queue' };
    const report = await portal.run(
      await portal.offered({ ...edge, fault: 'partition' }),
    );
    expect(report.summary).toMatch(/^Passed: .* the backlog was gone/);
    await waitFor('a soft edge', async () => {
      const { edges } = await portal.call('/resilience?entityRef=email');
      return edges.some(
        ({ dependency, strength }) =>
          dependency === edge.dependency && strength === 'soft',
      );
    });
  });

  it("a pipeline's sweep keeps to its team's services, and fails only on what is new", async () => {
    const sweep = async (...flags) => {
      const { status, stdout } = await faultline(
        'sweep',
        'checkout',
        '--wait',
        '-o',
        'json',
        ...flags,
      );
      return { status, ...JSON.parse(stdout) };
    };
    const first = await sweep('--revision', 'r1');
    expect(first).toMatchObject({
      status: 1,
      verdict: 'failed',
      cleanup: 'confirmed',
      finished: true,
    });
    const strengths = Object.fromEntries(
      first.edges.map(({ from, to, strength }) => [`${from}>${to}`, strength]),
    );
    expect(strengths).toMatchObject({
      'checkout>payment': 'hard',
      'checkout>currency': 'hard',
      'checkout>shipping': 'soft',
      'cart>cart-store': 'hard',
      'frontend>checkout': 'untested',
    });
    expect(first.routes[0].cells).toContainEqual(
      expect.objectContaining({
        from: 'frontend',
        state: 'not-tested',
        reason: expect.stringContaining('The owner of frontend has not agreed'),
      }),
    );
    await expect(
      portal.call('/drills', {
        experiment: merge({}, first.experiment, {
          fault: { callers: ['frontend'] },
        }),
      }),
    ).rejects.toThrow(/403: Only members/);

    const { edges, gate } = await portal.call('/resilience?entityRef=checkout');
    expect(edges).toContainEqual(
      expect.objectContaining({ dependency: 'shipping', strength: 'soft' }),
    );
    expect(gate.reasons).toContain(
      'Open finding in sandbox: Requests fail when checkout cannot use payment.',
    );
    const { rows } = await portal.call('/coverage?entityRef=checkout');
    expect(
      rows[0].cells.filter(cell => cell.drills > 0).map(cell => cell.fault),
    ).toContain('connection-timeout');

    const { trace } = first.findings.find(({ to }) => to === 'payment');
    const replayed = await sweep(
      '--route',
      trace.route,
      '--fault',
      'checkout -> payment: error',
    );
    expect(replayed).toMatchObject({ status: 1, counts: { cases: 1 } });

    expect((await sweep('--revision', 'r2')).status).toBe(0);
    const again = await portal.call(`/drills/${first.id}`);
    expect(again.sweep.findings.filter(each => each.isNew)).not.toEqual([]);
  });

  it("a finding of a sweep closes when its owner's rerun no longer finds it", async () => {
    const open = async () =>
      (
        await portal.call('/findings?entityRef=checkout&status=open')
      ).items.find(
        ({ kind, dependency }) =>
          kind === 'hard-dependency' && dependency === 'payment',
      );
    const finding = await open();
    expect(finding.drill.experiment.fault.callers).toEqual(['checkout']);
    await sandbox.switchVariant('hardened');
    const { id } = await portal.call(`/findings/${finding.id}/rerun`, {});
    expect((await portal.until(id)).sweep.finished).toBe(true);
    expect(await open()).toBeUndefined();
  });

  it('a required sweep is met by the whole, and not by a part of it', async () => {
    const requirementAfter = async file => {
      const { id } = await portal.call('/experiment-files/drills', { file });
      expect((await portal.until(id)).summary).toMatch(/^Passed/);
      const { requirements } = await portal.call('/gate?entityRef=checkout');
      return requirements.find(({ title }) => title === 'Passes sweep');
    };
    const fault = { type: 'sweep', callers: ['checkout'] };
    expect(await requirementAfter({ ...REQUIRED_SWEEP, fault })).toMatchObject({
      status: 'missing',
      detail: expect.stringContaining('it tested no call of cart'),
    });
    expect((await requirementAfter(REQUIRED_SWEEP)).detail).toMatch(
      /^It passed/,
    );
  });

  it('an agent starts a sweep, and anyone stops it', async () => {
    const { id } = await use('owner', 'start-sweep', { entityRef: 'checkout' });
    await portal.untilLive(id);
    await portal.call(`/drills/${id}/stop`, {});
    expect(await portal.until(id)).toMatchObject({
      verdict: 'aborted',
      cleanup: 'confirmed',
      sweep: { finished: false },
    });
  });

  it('no token reaches the log', async () => {
    const log = await portal.log();
    expect(log).toContain('chaos.drill-start');
    for (const token of [
      ...Object.values(TOKENS),
      sandbox.environmentConfig.token,
    ])
      expect(log).not.toContain(token);
  });
});
