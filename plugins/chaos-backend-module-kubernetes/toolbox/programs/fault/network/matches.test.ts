import fc from 'fast-check';
import { lookUpOf, scrapes, towards } from './matches';

describe('matches', () => {
  it('ends a whole name, and leaves a prefix open', () => {
    expect(lookUpOf('a.io')).toBe('udp dport 53 @th,160,48 0x016102696f00');
    expect(lookUpOf('a.io.')).toBe('udp dport 53 @th,160,40 0x016102696f');
  });

  it('lets no text into a rule', () => {
    const bytes = '( @th,\\d+,\\d+ 0x[0-9a-f]+)+$';
    fc.assert(
      fc.property(fc.string({ unit: 'binary' }), text => {
        expect(lookUpOf(text)).toMatch(new RegExp(`^udp dport 53${bytes}`));
        expect(
          scrapes({
            calls: 'inbound',
            ports: [],
            probePorts: [],
            metricsPath: text,
          })[0],
        ).toMatch(new RegExp(`^meta l4proto tcp${bytes}`));
        expect(() => towards({ host: `10.0.0.1 ${text}`, port: 80 })).toThrow(
          'not an IP address',
        );
      }),
      { seed: 1 },
    );
  });
});
