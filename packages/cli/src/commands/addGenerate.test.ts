import { Experiment } from '@faultline/plugin-chaos-common';
import { repoPath } from '@faultline/test-support';
import { runCommand } from '../__testUtils__/runCommand';

const MATRIX = repoPath('examples/constraints/matrix-48.json');
const SHOP = repoPath('examples/constraints/shop.yaml');
const PLACE = ['--environment', 'sandbox', '--namespace', 'shop'];
const generate = (...args: string[]) =>
  runCommand(['generate', '--constraints', ...args]);

describe('faultline generate', () => {
  it('needs nothing but matrix-48, and gives the same plan for a seed', async () => {
    const args = [MATRIX, '--count', '240', '--seed', '7', '--output', 'json'];
    const { status, out, err } = await generate(...args);
    const cells = JSON.parse(out).map(
      ({ target, fault, workload }: Experiment) =>
        `${target.service} ${fault.type} ${workload.profile}`,
    );
    expect([status, cells.length, new Set(cells).size]).toEqual([0, 240, 48]);
    expect(err).toBe(
      '240 experiments cover 48 of 48 cells, with 5.585 of a possible 5.585 bits.\n',
    );
    expect((await generate(...args)).out).toBe(out);
  });

  it("starts with the ranking's top service, and traced requests, when it is given sources", async () => {
    const sources = [
      '--catalog',
      repoPath('examples/catalog/all.yaml'),
      '--traces',
      repoPath('examples/traces'),
    ];
    const [top] = JSON.parse(
      (await runCommand(['rank', ...sources, '--output', 'json'])).out,
    );
    const [first] = JSON.parse(
      (await generate(SHOP, ...PLACE, ...sources)).out,
    );
    expect(first).toMatchObject({
      target: { service: top.service },
      fault: { type: top.suggested_fault },
    });
    expect(first.workload.requests[0].service).toBe('frontend');
  });

  it.each([
    [[SHOP], /lists no services/],
    [
      [repoPath('app-config.yaml')],
      /app-config.yaml: .* is not one of: environments/,
    ],
    [
      [SHOP, '--traces', repoPath('examples/traces')],
      /list no environments.*give --environment/,
    ],
    [[MATRIX, '--count', '0'], /--count must be from 1 to 10000/],
    [
      [MATRIX, '--namespace', 'other'],
      /"other" is not one of the constraints' namespaces: shop, shop-hardened/,
    ],
    [[MATRIX, '--environment', 'prod'], /looks like production/],
  ])('exits with 2 on bad input %#', async (args, message) => {
    expect(await generate(...args)).toEqual({
      status: 2,
      out: '',
      err: expect.stringMatching(message),
    });
  });
});
