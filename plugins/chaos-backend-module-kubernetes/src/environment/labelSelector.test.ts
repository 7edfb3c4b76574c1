import fc from 'fast-check';
import { meetsAll, parseSelector, selects } from './labelSelector';

const key = fc.constantFrom('app', 'tier', 'example.com/in', 'constructor');
const value = fc.constantFrom('a', 'b', 'in', 'a.b-c');
const space = fc.constantFrom('', ' ', '  ');
const labelSets = fc.dictionary(key, value);

// Each term comes with its meaning, written apart from the parser.
const terms = fc.tuple(key, value, value, space, fc.nat(6)).map(
  ([k, v, w, _, form]) =>
    [
      { text: `${k}${_}=${_}${v}`, holds: has => has(k) === v, includes: true },
      {
        text: `${k}${_}==${_}${v}`,
        holds: has => has(k) === v,
        includes: true,
      },
      {
        text: `${k} in${_}(${v},${_}${w})`,
        holds: has => [v, w].includes(has(k)),
        includes: true,
      },
      {
        text: `${_}${k}${_}`,
        holds: has => has(k) !== undefined,
        includes: true,
      },
      { text: `${k}${_}!=${_}${v}`, holds: has => has(k) !== v },
      {
        text: `${k} notin (${_}${v},${w}${_})`,
        holds: has => ![v, w].includes(has(k)),
      },
      { text: `!${_}${k}`, holds: has => has(k) === undefined },
    ][form],
);

/** Undefined where the selector is refused. */
function matches(selector, labels) {
  try {
    return meetsAll(parseSelector(selector), labels);
  } catch {
    return undefined;
  }
}

describe('a label selector', () => {
  it('means exactly its terms, repeated keys included, or is refused for only excluding', () => {
    fc.assert(
      fc.property(
        fc.array(terms, { minLength: 1, maxLength: 4 }),
        labelSets,
        (chosen, labels) => {
          const lookUp = name => new Map(Object.entries(labels)).get(name);
          expect(
            matches(chosen.map(({ text }) => text).join(','), labels),
          ).toBe(
            chosen.some(({ includes }) => includes)
              ? chosen.every(({ holds }) => holds(lookUp))
              : undefined,
          );
        },
      ),
      { seed: 1, numRuns: 2000 },
    );
  });

  it('never widens, whatever is written around a term', () => {
    const noise = fc.string({
      unit: fc.constantFrom(
        'app',
        'tier',
        'a',
        'b',
        ' in ',
        ' notin ',
        ...'=!,() \n|*"',
      ),
      maxLength: 7,
    });
    fc.assert(
      fc.property(noise, labelSets, (other, labels) => {
        fc.pre(labels.app !== 'a');
        expect(matches(`app=a,${other}`, labels)).not.toBe(true);
        expect(matches(`${other},app=a`, labels)).not.toBe(true);
      }),
      { seed: 2, numRuns: 3000 },
    );
  });

  it.each([
    ['', 'empty'],
    ['  ', 'empty'],
    ['app!=cart', 'only excludes'],
    ['app=cart,', 'not a valid term'],
    ['app=', 'not a valid term'],
    ['app in ()', 'not a valid term'],
    ['app in (a,b', 'not a valid term'],
    ['app=cart tier=web', 'not a valid term'],
    ['app: cart', 'not a valid term'],
    ['app=ca*', 'not a valid term'],
    ['replicas>1', 'not a valid term'],
    ['a,'.repeat(1001), 'longer than'],
  ])('is refused: case %#', (selector, cause) => {
    expect(() => parseSelector(selector)).toThrow(cause);
  });

  it('in an object selects nothing when missing or unknown, and everything when empty', () => {
    const labels = { app: 'a' };
    expect(selects(undefined, labels)).toBe(false);
    expect(
      selects({ matchExpressions: [{ key: 'app', operator: 'Like' }] }, labels),
    ).toBe(false);
    expect(selects({}, labels)).toBe(true);
  });
});
