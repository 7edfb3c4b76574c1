import { checkShape, parseYaml, readTextFile } from '@faultline/connectors';
import {
  looksLikeProduction,
  MAX_RPS,
  requestSchema,
  sweepSettingsSchema,
} from '@faultline/plugin-chaos-common';
import { Address } from '@faultline/proxy';
import { urlToHttpOptions } from 'node:url';
import { z } from 'zod';

const name = z
  .union([z.string(), z.number().transform(String)])
  .pipe(z.string().trim().min(1).max(253));

function addressOf(url: URL): Address {
  const { hostname, port } = urlToHttpOptions(url);
  return {
    host: hostname!,
    port: Number(port ?? (url.protocol === 'https:' ? 443 : 80)),
  };
}

/** With no scheme it is HTTP, and a port alone is on loopback. */
const url = z
  .union([z.string(), z.int()], { error: 'must be an address' })
  .transform(given =>
    String(given)
      .trim()
      .replace(/^:?(?=\d+$)/, '127.0.0.1:')
      .replace(/^grpc(?=s?:)/i, 'http')
      .replace(/^(?![a-z\d]+:\/\/)/i, 'http://'),
  )
  .refine(text => URL.canParse(text), {
    error: 'must be an address, such as http://127.0.0.1:8001',
    abort: true,
  })
  .transform(text => new URL(text))
  .refine(
    ({ hostname }) => !looksLikeProduction(hostname),
    'looks like production, where drills never run',
  )
  .refine(
    ({ username, password }) => !username && !password,
    'must have no credentials: give them as a header',
  );

const address = url
  .refine(
    ({ pathname, search }) => pathname.length <= 1 && !search,
    'must be a host and a port, with no path: a proxy passes paths on as they are',
  )
  .transform(addressOf);

const edgeSchema = z.strictObject({
  from: name,
  to: name,
  listen: address,
  upstream: address,
});

const fileRequestSchema = z.strictObject({
  ...requestSchema.pick({
    expectedStatus: true,
    expectedBody: true,
    form: true,
    journey: true,
    take: true,
  }).shape,
  /** Paths of .proto files, from the folder of this file. */
  protos: z.array(z.string()).max(20).optional(),
  name: name.optional(),
  url,
  method: z
    .string()
    .trim()
    .toUpperCase()
    .pipe(requestSchema.shape.method.unwrap())
    .default('GET'),
  headers: z.record(z.string(), z.coerce.string()).optional(),
  body: z
    .union([z.string(), z.json().transform(value => JSON.stringify(value))])
    .optional(),
});

const fileSchema = z.strictObject({
  edges: z
    .array(edgeSchema)
    .min(1)
    .max(1000)
    .refine(
      edges =>
        edges.every(
          ({ listen, upstream }) =>
            JSON.stringify(listen) !== JSON.stringify(upstream),
        ),
      'an edge must not listen on its own upstream',
    ),
  requests: z
    .array(
      fileRequestSchema.transform(request => ({
        ...request,
        name: request.name ?? `${request.method} ${request.url.pathname}`,
      })),
    )
    .max(50)
    .refine(
      all => new Set(all.map(each => each.name)).size === all.length,
      'must have different names',
    )
    .default([]),
  control: address.prefault(9900),
  ...sweepSettingsSchema.omit({ replay: true }).shape,
  rps: z.number().positive().max(MAX_RPS).default(200),
  maxLatencyMs: z.number().positive().default(Number.MAX_SAFE_INTEGER),
  maxSeconds: z.int().min(1).max(7200).default(600),
});

export type SweepFile = z.infer<typeof fileSchema>;

/** The file of `faultline sweep --file` and of `faultline proxy`. */
export async function readSweepFile(path: string): Promise<SweepFile> {
  const [document = {}] = parseYaml(path, await readTextFile(path));
  return checkShape(path, fileSchema, document);
}
