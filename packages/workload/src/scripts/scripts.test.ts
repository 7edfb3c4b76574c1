import fc from 'fast-check';
import { runInNewContext } from 'node:vm';
import { toK6 } from './toK6';
import { toLocust } from './toLocust';

const sourceOf = (request, headerNames = {}) => ({
  rps: [1.5, 20],
  timeoutSeconds: 5,
  headerNames,
  requests: [
    { service: 'cart', method: 'POST', path: '/a', weight: 1, ...request },
  ],
});

function runK6({ text }, env) {
  const sent = [];
  const http = {
    request: (...call) => sent.push(call),
    expectedStatuses: status => status,
  };
  const script = text
    .replace("import http from 'k6/http';", '')
    .replace('\nexport const', '\nconst')
    .replace('\nexport default function ()', '\nfunction send()');
  return {
    options: runInNewContext(`${script}\nsend(); options`, {
      http,
      __ENV: env,
    }),
    sent,
  };
}

it("keeps users' text as text in both scripts", () => {
  const awkward = fc.constantFrom(
    "'''",
    '"""',
    '\\',
    '\n',
    '`',
    '*/',
    '\u2028',
    'é😀',
    'x',
  );
  const texts = fc
    .array(awkward, { maxLength: 6 })
    .map(parts => parts.join(''));
  fc.assert(
    fc.property(texts, texts, (body, service) => {
      const source = sourceOf({ body, service });
      const locust = toLocust(source).text;
      const literals = locust.split("'''");
      expect(literals).toHaveLength(3);
      expect(locust).toMatch(/^[\n -~]*$/);
      const [request] = JSON.parse(literals[1]).requests;
      expect(request).toMatchObject({
        body,
        urlFrom: expect.stringMatching(/^\w+$/),
      });
      const { sent } = runK6(toK6(source), {
        [request.urlFrom]: 'http://127.0.0.1/',
      });
      expect(sent[0].slice(0, 3)).toEqual(['POST', 'http://127.0.0.1/a', body]);
    }),
    { seed: 6 },
  );
});

it('takes addresses and header values from the environment, and names a missing one', () => {
  const script = toK6(
    sourceOf(
      { headerSet: 'shop' },
      { shop: ['x-key', 'x_key'], other: ['cookie'] },
    ),
  );
  const env = {
    FAULTLINE_URL_CART: 'http://127.0.0.1',
    FAULTLINE_HEADER_SHOP_X_KEY: 'a',
  };
  expect(() => runK6(script, env)).toThrow('FAULTLINE_HEADER_SHOP_X_KEY_2');
  const { sent, options } = runK6(script, {
    ...env,
    FAULTLINE_HEADER_SHOP_X_KEY_2: 'b',
  });
  expect(sent[0][3].headers).toEqual({ 'x-key': 'a', x_key: 'b' });
  expect(options.scenarios.workload.stages.map(({ target }) => target)).toEqual(
    [90, 90, 1200, 1200],
  );
});
