import { mixSchema } from '@faultline/plugin-chaos-common';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { parse } from 'yaml';
import { runCommand } from '../__testUtils__/runCommand';

const folder = mkdtempSync(join(tmpdir(), 'faultline-requests-'));
afterAll(() => rmSync(folder, { recursive: true }));
const fixture = name =>
  readFileSync(join(__dirname, '__fixtures__', name), 'utf8');

async function mixOf(content, ...flags) {
  const path = join(folder, 'recording');
  writeFileSync(path, content);
  const outcome = await runCommand([
    'requests',
    path,
    '--service',
    'web',
    ...flags,
  ]);
  const requests = outcome.out ? mixSchema.parse(parse(outcome.out)) : [];
  const lines = requests.map(({ weight, method, path: asked, body }) =>
    [weight, method, asked, body].filter(Boolean).join(' '),
  );
  return { ...outcome, requests, lines };
}

describe('a HAR file', () => {
  it("gives the busiest host's reads without their credentials, and says what it left out", async () => {
    const { lines, err, out } = await mixOf(fixture('shop.har'));
    expect(lines).toEqual([
      '100 GET /api/products/7',
      '50 GET /api/search?q=blue%20mug&authorId=3',
    ]);
    expect(err).toContain('1 for static files');
    expect(err).toContain('3 that write');
    expect(err).toContain('1 to other hosts than shop.example');
    expect(err).toContain(
      'Credentials were dropped from 2. If they need a sign-in, name a header set.',
    );
    expect(out + err).not.toMatch(/marker/i);
  });

  it('gives writes by opt-in, but never a sign-in', async () => {
    const { lines, requests, out } = await mixOf(
      fixture('shop.har'),
      '--allow-writes',
      '--header-set',
      'login',
    );
    expect(lines.slice(2)).toEqual([
      '50 POST /api/cart {"item":7,"user":{}}',
      '50 POST /review stars=5',
    ]);
    expect(requests[3]).toMatchObject({
      headerSet: 'login',
      headers: { 'content-type': 'application/x-www-form-urlencoded' },
    });
    expect(out).not.toMatch(/marker/i);
  });

  it('gives another host when asked', async () => {
    expect(
      (await mixOf(fixture('shop.har'), '--host', 'Ads.example')).lines,
    ).toEqual(['100 GET /bid']);
    expect((await mixOf(fixture('shop.har'), '--host', 'x')).err).toContain(
      'Its hosts are: shop.example, ads.example.',
    );
  });
});

describe('an access log', () => {
  const MIX = ['100 GET /products/7', '33.3 GET /search?q=caf%C3%A9'];

  it.each([
    ['as it is', String],
    ['gzipped', gzipSync],
    ['from Windows', text => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ])('is read %s', async (_, save) => {
    const { lines, err, out } = await mixOf(save(fixture('access.txt')));
    expect(lines).toEqual(MIX);
    expect(err).toContain('The mix stands for 4 of 10 recorded requests.');
    expect(out + err).not.toMatch(/marker/i);
  });

  it.each([
    [
      'Envoy',
      (path, status) =>
        `[2026-01-05T10:00:00.000Z] "GET ${path} HTTP/2" ${status} - 0 12 3 2 "-" "curl"`,
    ],
    [
      'HAProxy',
      (path, status) =>
        `10.0.0.1:33 [05/Jan/2026:10:00:00.000] in web/a 0/0/1/2/3 ${status} 12 - - ---- 1/1/0/0/0 0/0 "GET ${path} HTTP/1.1"`,
    ],
    [
      'an AWS load balancer',
      (path, status) =>
        `https 2026-01-05T10:00:00Z app/a 10.0.0.1:1 10.0.0.2:80 0.0 0.1 0.0 ${status} ${status} 34 366 "GET https://shop.example:443${path} HTTP/1.1" "curl" - -`,
    ],
    [
      'Caddy',
      (uri, status) =>
        JSON.stringify({
          request: { method: 'GET', host: 'shop.example', uri },
          status,
        }),
    ],
    [
      'Traefik',
      (path, status) =>
        `[pod/a] ${JSON.stringify({
          RequestMethod: 'GET',
          RequestPath: path,
          DownstreamStatus: status,
        })}`,
    ],
    [
      'an array with a record on each line',
      (path, status) => `${JSON.stringify({ method: 'GET', path, status })},`,
    ],
    [
      'nginx as JSON',
      (path, status) =>
        JSON.stringify({
          request: `GET ${path} HTTP/1.1`,
          status: `${status}`,
        }),
    ],
    [
      'Google Cloud',
      (path, status) =>
        JSON.stringify({
          httpRequest: {
            requestMethod: 'GET',
            requestUrl: `https://shop.example${path}`,
            status,
          },
        }),
    ],
    [
      'Docker',
      (path, status) =>
        JSON.stringify({
          log: `::1 - - [05/Jan/2026:10:00:00 +0000] "GET ${path} HTTP/1.1" ${status} 1\n`,
        }),
    ],
    [
      'IIS',
      (path, status) =>
        `#Fields: date cs-method cs-uri-stem cs-uri-query sc-status\n2026-01-05 GET ${path.replace(
          '?',
          ' ',
        )} ${status}`,
    ],
  ])('is read from %s', async (_, write) => {
    const { lines } = await mixOf(
      `${write('/cart?a=1', 200)}\n${write('/gone?a=1', 404)}\n`,
    );
    expect(lines).toEqual(['100 GET /cart?a=1']);
  });

  it.each([
    ['/a?api_key=marker&page=2', '/a?page=2'],
    ['/a;jsessionid=marker?X-Amz-Signature=marker', '/a'],
    ['/a?t=eyJtYXJrZXIiOiJtYXJrZXIifQ.e30.marker', '/a'],
    ['/a?next=%2Fb%3Faccess_token%3Dmarker', '/a'],
    ['/a?code=marker-marker-marker&state=TX', '/a?state=TX'],
    [
      '/posts/ten-things-about-2026-that-nobody-saw',
      '/posts/ten-things-about-2026-that-nobody-saw',
    ],
    [
      '/orders/0b9c1c9e-5c55-4e0a-9d5b-0d2f6f1f7a11',
      '/orders/0b9c1c9e-5c55-4e0a-9d5b-0d2f6f1f7a11',
    ],
    ['/reset/0b9c1c9e-5c55-4e0a-9d5b-0d2f6f1f7a11', undefined],
    ['/s/Zk3-marker_Qw9xLm2Pv8Rt', undefined],
  ])('gives %s as %s', async (path, kept) => {
    expect((await mixOf(`"GET ${path} HTTP/1.1" 200`)).requests[0]?.path).toBe(
      kept,
    );
  });

  it('keeps the 50 busiest routes', async () => {
    const paths = [...Array(60).keys(), 59].map(
      index => `"GET /page-${index} HTTP/1.1" 200`,
    );
    const { lines, err } = await mixOf(paths.join('\n'));
    expect([lines.length, lines[0]]).toEqual([50, '100 GET /page-59']);
    expect(err).toContain('10 beyond the 50 busiest routes');
  });
});

it.each([
  ['some notes', 'It has no request. Give a HAR file'],
  ['{"log": {"entries": [{"marker', 'not valid JSON'],
  [
    '"POST /cart HTTP/1.1" 200',
    'None of its requests can be used: 1 that write.',
  ],
  [gzipSync('"GET / HTTP/1.1" 200').subarray(0, 20), 'cut off'],
  [
    Buffer.concat(Array(65).fill(gzipSync(Buffer.alloc(2 ** 20)))),
    'over 64 MiB',
  ],
])('refuses bad file %#', async (content, cause) => {
  const { status, err } = await mixOf(content);
  expect([status, err]).toEqual([2, expect.stringContaining(cause)]);
  expect(err).not.toContain('marker');
});
