import { Recorded } from './Recorded';

const REQUEST_LINE =
  /(?:^|")([A-Z]{3,7}) +((?:\/|https?:)[^\s"]*)(?: +HTTP\/[\d.]+)?(?:"+|$)[\s,;"]*(\d{3}\b)?/;
/** HAProxy and AWS's load balancers write the status before the request. */
const EARLIER_STATUS =
  /\/\+?\d+ (\d{3}) \+?\d+ | (\d{3}) (?:\d{3}|-) \d+ \d+ "/;

/** The usual names of each field, in lower case and without punctuation. */
const NAMES = {
  method: [
    'method',
    'requestmethod',
    'httpmethod',
    'csmethod',
    'httprequestmethod',
  ],
  target: [
    'requesturi',
    'requesturl',
    'url',
    'uri',
    'requestpath',
    'path',
    'csuristem',
    'httpurl',
    'urlpath',
  ],
  query: [
    'csuriquery',
    'args',
    'query',
    'querystring',
    'requestquery',
    'urlquery',
  ],
  status: [
    'status',
    'statuscode',
    'downstreamstatus',
    'responsecode',
    'responsestatus',
    'scstatus',
    'httpstatuscode',
    'httpresponsestatuscode',
  ],
  host: [
    'requesthost',
    'httphost',
    'authority',
    'vhost',
    'xhostheader',
    'cshost',
  ],
  line: ['request', 'log', 'message', 'line'],
};

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function fromLine(line: string): Recorded | undefined {
  const [, method, target, later] = REQUEST_LINE.exec(line) ?? [];
  if (!method) return undefined;
  const status = later ?? EARLIER_STATUS.exec(line)?.slice(1).find(Boolean);
  return {
    method,
    // nginx and Apache escape bytes in their own way.
    target: target.replace(/\\x(?=[\da-f]{2})/gi, '%'),
    status: status ? Number(status) : undefined,
  };
}

/** A nested field is known both by its own name and with its parent's before it. */
function fromFields(record: object): Recorded | undefined {
  const fields = new Map<string, string>();
  function add(name: string, value: unknown): void {
    const key = name.toLowerCase().replace(/[^a-z]/g, '');
    const isText = typeof value === 'string' || typeof value === 'number';
    if (isText && value !== '-' && value !== '' && !fields.has(key))
      fields.set(key, String(value).trim());
  }
  for (const [name, value] of Object.entries(record)) {
    add(name, value);
    if (typeof value === 'object')
      for (const [inner, nested] of Object.entries(value ?? {})) {
        add(name + inner, nested);
        if (/^(http|req|res)/i.test(name)) add(inner, nested);
      }
  }
  const all = (field: keyof typeof NAMES): string[] =>
    NAMES[field].flatMap(name => fields.get(name) ?? []);
  const [[method], [query], [host]] = [
    all('method'),
    all('query'),
    all('host'),
  ];
  const target = all('target').find(text => /^(\/|https?:)/.test(text));
  const status = all('status').find(text => /^\d+$/.test(text));
  const request =
    method && target
      ? {
          method,
          target:
            query && !target.includes('?')
              ? `${target}?${query.replace(/^\?/, '')}`
              : target,
        }
      : all('line').map(fromLine).find(Boolean);
  return (
    request && { ...request, host, ...(status && { status: Number(status) }) }
  );
}

/** The records of a log that was exported as one JSON array. */
export function readLogRecords(records: unknown[]): (Recorded | undefined)[] {
  return records.map(record =>
    typeof record === 'string' ? fromLine(record) : fromFields(Object(record)),
  );
}

/** Reads lines that quote the request, lines of JSON, and the W3C format. A line that is none of these is undefined. */
export function readAccessLog(text: string): (Recorded | undefined)[] {
  let columns: string[] | undefined;
  return (text.match(/\S[^\r\n]*/g) ?? []).flatMap(raw => {
    const line = raw.trimEnd().replace(/,$/, '');
    if (line.startsWith('#Fields:'))
      columns = line.slice('#Fields:'.length).trim().split(/\s+/);
    if (line.startsWith('#')) return [];
    if (columns) {
      const values = line.split(/\s+/);
      return fromFields(
        Object.fromEntries(columns.map((name, index) => [name, values[index]])),
      );
    }
    // A collector may have put a time or a pod's name first.
    const json = line.endsWith('}') && parseJson(line.slice(line.indexOf('{')));
    return (json ? fromFields(json) : undefined) ?? fromLine(line);
  });
}
