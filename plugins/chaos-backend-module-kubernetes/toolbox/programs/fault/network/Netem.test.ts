import { Netem } from './Netem';

const DELAY = { latencyMs: 200, jitterMs: 10 };

/** Stands in for `tc` on one device. */
function setUp({ kinds = ['prio', 'netem'], qdiscs = [] as string[] }) {
  const netem = new Netem('eth0', async (_program, [, verb, , , ...rest]) => {
    const kind = kinds.find(known => rest.includes(known));
    if (verb === 'del') qdiscs.length = 0;
    if (verb === 'add') {
      if (!kind || (rest[0] === 'root' && qdiscs.length > 0))
        throw new Error('tc failed');
      qdiscs.push(
        `qdisc ${kind} ${rest[0] === 'root' ? rest[2] : '8001:'} ${rest.join(
          ' ',
        )}`,
      );
    }
    return qdiscs.join('\n');
  });
  return { netem, qdiscs };
}

describe('Netem', () => {
  it('delays a band of its own, and removes it', async () => {
    const { netem, qdiscs } = setUp({});
    expect(await netem.tryToAdd(DELAY)).toBe(true);
    expect(qdiscs[1]).toMatch(/parent 7017:4 netem .* delay 200ms 10ms/);
    await netem.remove();
    expect(qdiscs).toEqual([]);
  });

  it('leaves nothing where the kernel has prio but no netem', async () => {
    const { netem, qdiscs } = setUp({ kinds: ['prio'] });
    expect(await netem.tryToAdd(DELAY)).toBe(false);
    expect(qdiscs).toEqual([]);
  });

  it("never replaces or removes someone else's queue", async () => {
    const { netem, qdiscs } = setUp({ qdiscs: ['qdisc tbf 1: root'] });
    expect(await netem.tryToAdd(DELAY)).toBe(false);
    await netem.remove();
    expect(qdiscs).toEqual(['qdisc tbf 1: root']);
  });
});
