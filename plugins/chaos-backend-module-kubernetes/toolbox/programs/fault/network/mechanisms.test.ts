import { execFileSync } from 'node:child_process';
import { describeWith } from '@faultline/test-support';
import { run } from '../run';
import { FaultProxy } from './FaultProxy';
import { Firewall } from './Firewall';
import { dropping, proxying, queueing } from './mechanisms';

jest.mock('../run');

const PROXY = { listen: async () => 15_000 } as unknown as FaultProxy;

// The lab has neither netem nor IPv6, so their rules are loaded here, into an empty network of their own.
describeWith({ root: true, programs: ['nft', 'unshare'] }, 'the kernel', () => {
  it.each([
    [
      'netem',
      (firewall: Firewall) => queueing(firewall),
      'meta priority set 7017:4',
    ],
    [
      'a proxy',
      (firewall: Firewall) => proxying(firewall, PROXY),
      'redirect to :15000',
    ],
    [
      'a drop',
      (firewall: Firewall) =>
        dropping(firewall, { type: 'connection-timeout', durationSeconds: 1 }),
      'psh',
    ],
  ])(
    'accepts the rules for %s, in both address families',
    async (_name, mechanismOn, expected) => {
      const commands: string[] = [];
      jest.mocked(run).mockImplementation(async (program, args) => {
        if (program === 'nft') commands.push(...args);
        return '';
      });
      const firewall = new Firewall('fault');
      await firewall.create(Date.now() + 7_200_000);
      const mechanism = mechanismOn(firewall);
      await mechanism.cover(
        ['192.0.2.1', '2001:db8::1'].map(host => ({ host, port: 80 })),
      );
      await mechanism.coverInbound(
        {
          calls: 'inbound',
          ports: [8080],
          probePorts: [8080],
          metricsPath: '/metrics',
        },
        ['192.0.2.2', 'fe80::1'],
      );

      const loadAndList = [
        '--net',
        'sh',
        '-c',
        'nft "$@" && nft list ruleset',
        'sh',
        ...commands,
      ];
      const ruleset = execFileSync('unshare', loadAndList, {
        encoding: 'utf8',
        env: process.env,
      });
      expect(ruleset).toContain(expected);
      expect(ruleset).toContain('2001:db8::1');
    },
  );
});
