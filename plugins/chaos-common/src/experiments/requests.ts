import { z } from 'zod';

const name = z.string().min(1).max(253);
const text = z.string().min(1).max(500);

export const MAX_REQUESTS = 50;
export const REQUEST_METHODS = [
  'GET',
  'HEAD',
  'POST',
  'PUT',
  'PATCH',
  'DELETE',
  'GRPC',
] as const;

/** Where in a reply a value lies. Without `json`, `header` or `cookie`, it is in the body's text. */
const takeSchema = z
  .strictObject({
    /** A path such as `items.0.id`. */
    json: text.optional(),
    header: name.optional(),
    cookie: name.optional(),
    /** Keeps what follows the first such text. */
    after: text.optional(),
    /** Then keeps what precedes this text. */
    before: text.optional(),
  })
  .refine(
    ({ json, header, cookie, after }) =>
      [json, header, cookie].filter(Boolean).length === 1 ||
      (!json && !header && !cookie && !!after),
    'must have one of json, header and cookie, or else after',
  );

export const requestSchema = z.strictObject({
  /** The service that receives it. The environment, never the experiment, knows its address. */
  service: name,
  method: z.enum(REQUEST_METHODS).default('GET'),
  /** For gRPC, `/package.Service/Method`. For a script, the path that its `BASE_URL` ends in. */
  path: z
    .string()
    .max(2000)
    .regex(
      /^\/(?!\/)[!-[\]-~]*$/,
      'must start with one slash, and be URL-encoded',
    ),
  /** Sent as JSON, unless `headers` has another content type. */
  body: z.string().max(8192).optional(),
  /** Sent as a browser sends a form. */
  form: z.record(name, z.string().max(2000)).optional(),
  /** Headers that are no secret. */
  headers: z
    .record(z.string().regex(/^[\w-]{1,100}$/), z.string().max(2000))
    .optional(),
  /** Without it, any status below 400 counts as success. For gRPC it is the code, 0 by default. */
  expectedStatus: z.int().min(0).max(599).optional(),
  expectedBody: z
    .strictObject({
      contains: text.optional(),
      lacks: text.optional(),
      /** Values by their path, such as `items.0.id`. */
      json: z
        .record(text, z.union([z.string().max(500), z.number(), z.boolean()]))
        .optional(),
    })
    .optional(),
  weight: z.number().positive().max(1000).default(1),
  /** The name of a set of headers in the backend's configuration, which keeps their values and may sign in. */
  headerSet: name.optional(),
  /** Requests with the same name are sent in order by one user, who keeps cookies and taken values. */
  journey: name.optional(),
  /** Values of the reply, which later steps of the journey use as `{{name}}`. */
  take: z.record(z.string().regex(/^\w{1,50}$/), takeSchema).optional(),
  /** For gRPC without reflection, the texts of .proto files. They serve every request to this service. */
  protos: z.array(z.string().max(100_000)).min(1).max(20).optional(),
  /** The name of a k6 script in the backend's configuration, which then sends the whole load. */
  script: name.optional(),
  /** Lets the script send more than GET and HEAD. */
  writes: z.boolean().optional(),
});
export type WorkloadRequest = z.infer<typeof requestSchema>;

/** Names of headers and parameters that carry credentials. */
export const CREDENTIAL_NAME =
  /auth(?!or)|authori[sz]|cookie|token|secret|pass(w|$|code|phrase)|pwd|session|(^|[^a-z])(sid|sig|key|jwt|otp|pin)$|api.?key|access.?key|private.?key|signature|credential|[cx]srf|assertion|saml/i;
/** These would change where a request goes, what it does, or how it is framed. */
const RESERVED_HEADER =
  /^(host|forwarded|x-forwarded-.*|x-(original|rewrite)-.*|x-envoy-.*|.*-method(-override)?|connection|keep-alive|upgrade|te|expect|transfer-encoding|content-length|accept-encoding|proxy-.*|grpc-.*)$/i;
const SECRET_FIELD = /pass(w|$|code|phrase)|pwd|secret|token|api.?key/i;
const PLACEHOLDER = /\{\{(\w+)\}\}/g;
const HIGHEST_GRPC_CODE = 16;

type Problem = [field: PropertyKey[], message: string];

/** The fields of a form, and of a journey's query and body, which is where a sign-in would be typed. */
function fieldsOf({
  form = {},
  journey,
  path,
  body = '',
}: WorkloadRequest): string[][] {
  const written = [
    ...`${path}&${body}`.matchAll(/[?&]([\w-]+)=([^&]*)/g),
    ...body.matchAll(/"([\w-]+)"\s*:\s*"([^"]*)"/g),
  ].map(match => match.slice(1));
  return [...Object.entries(form), ...(journey ? written : [])];
}

function* problemsOf(request: WorkloadRequest): Generator<Problem> {
  const { method, expectedStatus = -1, form, headers = {}, journey } = request;
  if (method === 'GRPC') {
    if (!/^\/[\w.]+\/\w+$/.test(request.path))
      yield [['path'], 'must be /package.Service/Method'];
    if (expectedStatus > HIGHEST_GRPC_CODE)
      yield [['expectedStatus'], 'must be a gRPC code, from 0 to 16'];
    if (form) yield [['form'], 'is not for gRPC: give the message as body'];
  } else {
    if (expectedStatus >= 0 && expectedStatus < 100)
      yield [['expectedStatus'], 'must be an HTTP status, from 100 to 599'];
    if (request.protos) yield [['protos'], 'needs the method GRPC'];
  }
  if (form && request.body !== undefined)
    yield [['form'], 'cannot be sent together with body'];
  if (request.take && !journey) yield [['take'], 'needs a journey'];
  if (request.writes !== undefined && !request.script)
    yield [['writes'], 'is only for a script'];
  for (const [field, value] of fieldsOf(request))
    if (SECRET_FIELD.test(field) && value && !value.match(PLACEHOLDER))
      yield [
        [],
        `has a ${field}, which would be shown in reports: put it in a headerSet's signIn`,
      ];
  for (const [header, value] of Object.entries(headers)) {
    if (RESERVED_HEADER.test(header))
      yield [['headers', header], 'cannot be set here'];
    else if (
      CREDENTIAL_NAME.test(header) &&
      !(journey && value.match(PLACEHOLDER))
    )
      yield [
        ['headers', header],
        'would be shown in reports: name a headerSet, or take its value from an earlier step',
      ];
  }
}

function* problemsAmong(
  request: WorkloadRequest,
  earlier: WorkloadRequest[],
  count: number,
): Generator<Problem> {
  const { service, path, weight, script, writes, method, ...rest } = request;
  if (script && count > 1)
    yield [['script'], 'sends the whole load, so it must be the only request'];
  if (script && (method !== 'GET' || Object.values(rest).some(Boolean)))
    yield [['script'], 'goes only with service, path and writes'];
  if (!request.journey) return;
  const known = earlier
    .filter(step => step.journey === request.journey)
    .flatMap(step => Object.keys(step.take ?? {}));
  const { body, form, headers, expectedBody } = request;
  for (const [placeholder, value] of JSON.stringify([
    path,
    body,
    form,
    headers,
    expectedBody,
  ]).matchAll(PLACEHOLDER))
    if (value !== 'random' && !known.includes(value))
      yield [
        [],
        `uses ${placeholder}, which no earlier step of its journey takes`,
      ];
}

/** Adds the rules that span fields or requests. Every step of a journey gets its first step's weight. */
export function asMix<List extends z.ZodType<WorkloadRequest[]>>(
  list: List,
): List {
  return list
    .superRefine((mix, context) =>
      mix.forEach((request, index) => {
        for (const [field, message] of [
          ...problemsOf(request),
          ...problemsAmong(request, mix.slice(0, index), mix.length),
        ])
          context.addIssue({
            code: 'custom',
            path: [index, ...field],
            message,
          });
      }),
    )
    .overwrite(
      mix =>
        mix.map(request => ({
          ...request,
          weight: request.journey
            ? mix.find(step => step.journey === request.journey)!.weight
            : request.weight,
        })) as typeof mix,
    );
}

export const mixSchema = asMix(z.array(requestSchema).max(MAX_REQUESTS));
