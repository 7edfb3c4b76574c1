import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { asJaeger, asOtlp, asZipkin, TestSpan } from '../__testUtils__/exports';
import { readTraceFiles, readTracePart } from './readTraces';

const note = 'x'.repeat(4000);
/** Later traces bring new services, peers and routes, and each links to one that is far away. */
const TRACES = Array.from({ length: 3000 }, (_, index): TestSpan[] => {
  const [trace, name] = [index + 1, `s${Math.floor(index / 300)}`];
  const request = { note, 'http.method': 'GET', 'http.target': `/${name}x` };
  const tags = { note, 'db.system': `db-${name}` };
  const link = { trace: 3000 - index, id: 1 };
  return [
    { trace, id: 1, service: name, kind: 'server', tags: request },
    { trace, id: 2, parent: 1, service: name, kind: 'client', tags },
    { trace, id: 3, service: 'batch', link, tags: { note } },
  ];
});

let folder: string;
beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'faultline-halves-'));
});
afterAll(() => rm(folder, { recursive: true }));

async function save(text: string): Promise<string> {
  const path = join(folder, 'export.json');
  await writeFile(path, text);
  return path;
}

describe('a large trace file that two threads read', () => {
  it.each([
    [
      'Jaeger',
      () =>
        JSON.stringify({
          data: TRACES.flatMap(each => asJaeger(each).data),
          total: 0,
        }),
    ],
    [
      'indented OTLP',
      () =>
        JSON.stringify(
          { resourceSpans: TRACES.flatMap(each => asOtlp(each).resourceSpans) },
          null,
          1,
        ),
    ],
    [
      'lines of OTLP',
      () => TRACES.map(each => JSON.stringify(asOtlp(each))).join('\r\n'),
    ],
    ['Zipkin', () => JSON.stringify(TRACES.flatMap(asZipkin))],
  ])('gives what one does, in %s', async (_, write) => {
    const path = await save(write());
    let spansAside = 0;
    const halved = await readTraceFiles([path], async part => {
      const read = structuredClone(await readTracePart(part));
      spansAside = read.count;
      // The warning shows that this half was used.
      return { ...read, warnings: ['aside'] };
    });
    expect(spansAside).toBeGreaterThan(1000);
    expect(halved).toEqual({
      ...(await readTraceFiles([path])),
      warnings: [`${path}: aside`],
    });
  });

  it('names the true place of an error in its second half', async () => {
    const text = JSON.stringify(TRACES.flatMap(asZipkin)).slice(0, -9);
    await expect(
      readTraceFiles([await save(text)], readTracePart),
    ).rejects.toThrow(`cut off after ${text.length} bytes`);
  });
});
