import { runCommand } from '../__testUtils__/runCommand';

const workload = flags => runCommand(['workload', ...flags.split(' ')]);

it('prints a profile at its default size', async () => {
  const { status, out } = await workload(
    '--profile spike --seed 7 --output json',
  );
  const { rps, ...rest } = JSON.parse(out);
  expect([status, rest, rps.length]).toEqual([
    0,
    { profile: 'spike', sampler: 'timevae' },
    600,
  ]);
  expect(rps.filter(rate => rate > 500)).toHaveLength(45);
});

it('scales a profile, times it against a scenario, and exports it', async () => {
  const flags = '--profile adversarial --seconds 20 --rps 10 --peak-rps 25';
  const { rps } = JSON.parse(
    (await workload(`${flags} --fault llm-timeout -o json`)).out,
  );
  expect(Math.max(...rps)).toBeLessThanOrEqual(25);
  expect(
    (await workload(`${flags} --fault connection-timeout --path /cart -o k6`))
      .out,
  ).toContain(JSON.stringify(rps));
});

it.each([
  ['--profile flood', 'steady, spike, sawtooth, adversarial'],
  ['--seed 1.5', 'a whole number'],
  ['--rps 50 --peak-rps 10', 'at least --rps'],
  ['--path cart', 'one slash'],
])('refuses %s', async (flags, cause) => {
  expect(await workload(flags)).toEqual({
    status: 2,
    out: '',
    err: expect.stringContaining(cause),
  });
});
