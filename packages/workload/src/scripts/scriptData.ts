import { WorkloadRequest } from '@faultline/plugin-chaos-common';

export interface ScriptSource {
  /** One rate per second. */
  rps: number[];
  requests: WorkloadRequest[];
  timeoutSeconds: number;
  /** The names of the headers in each header set. Their values never come here. */
  headerNames?: Record<string, string[]>;
}

export interface ScriptData {
  /** The environment variables that the script reads. They hold only capitals, digits and underscores. */
  variables: string[];
  /** JSON in plain ASCII without an apostrophe, so that nothing in it can end a literal. */
  json: string;
}

function toLiteral(value: unknown): string {
  return JSON.stringify(value).replace(
    /[^ -&(-~]/g,
    unit => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** All of the user's text, as data. Addresses and header values become environment variables. */
export function scriptData({
  rps,
  requests,
  timeoutSeconds,
  headerNames = {},
}: ScriptSource): ScriptData {
  const variables = new Map<string, string>();
  function variableFor(...parts: string[]): string {
    const key = JSON.stringify(parts);
    if (!variables.has(key)) {
      let name = ['faultline', ...parts]
        .join('_')
        .toLocaleUpperCase('en-US')
        .replace(/\W/g, '_');
      // Two names may differ only in their punctuation.
      while ([...variables.values()].includes(name)) name += '_2';
      variables.set(key, name);
    }
    return variables.get(key)!;
  }
  const mix = requests.map(({ service, headerSet, ...request }) => {
    const names =
      Object.entries(headerNames).find(([set]) => set === headerSet)?.[1] ?? [];
    return toLiteral({
      ...request,
      urlFrom: variableFor('url', service),
      headersFrom: Object.fromEntries(
        names.map(name => [name, variableFor('header', headerSet!, name)]),
      ),
    });
  });
  return {
    variables: [...variables.values()],
    json: `{
  "timeoutSeconds": ${timeoutSeconds},
  "requests": [
    ${mix.join(',\n    ')}
  ],
  "rps": ${toLiteral(rps)}
}`,
  };
}
