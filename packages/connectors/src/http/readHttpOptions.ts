import { Config } from '@backstage/config';
import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { validateHeaderName, validateHeaderValue } from 'node:http';
import { configError, readPositiveNumber, readStringMap } from './configError';

/** How to reach one outside service. */
export interface HttpOptions {
  url: string;
  token?: string;
  /** Read at every call, because mounted tokens rotate. */
  tokenFile?: string;
  basicAuth?: { username: string; password: string };
  headers?: Record<string, string>;
  /** Sent as `X-Scope-OrgID`. */
  tenant?: string;
  /** A private CA's certificates, in PEM. */
  ca?: string;
  timeoutSeconds?: number;
}

function readUrl(config: Config, defaultUrl?: string): string {
  const text =
    config.getOptionalString('url') ?? defaultUrl ?? config.getString('url');
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol)) {
    throw configError(config, 'url', 'must start with http:// or https://');
  }
  if (url.username || url.password || url.search || url.hash) {
    throw configError(
      config,
      'url',
      'must hold no credentials or query; use token, basicAuth or headers',
    );
  }
  return text;
}

function readCa(config: Config): string | undefined {
  const file = config.getOptionalString('caFile');
  if (!file) return undefined;
  try {
    const pem = readFileSync(file, 'utf8');
    // Parsed only so that a wrong file stops the start-up, and not the first drill.
    return new X509Certificate(pem) && pem;
  } catch {
    throw configError(config, 'caFile', 'must name a readable PEM certificate');
  }
}

function readHeaders(config: Config): Record<string, string> {
  const headers = readStringMap(config, 'headers');
  for (const [name, value] of Object.entries(headers)) {
    try {
      validateHeaderName(name);
      validateHeaderValue(name, value);
    } catch {
      throw configError(
        config,
        `headers.${name}`,
        'is not a valid HTTP header',
      );
    }
  }
  return headers;
}

export function readHttpOptions(
  config: Config,
  defaultUrl?: string,
): HttpOptions {
  const [first, second] = ['token', 'tokenFile', 'basicAuth'].filter(key =>
    config.has(key),
  );
  if (second)
    throw configError(config, second, `cannot be set together with ${first}`);
  const basicAuth = config.getOptionalConfig('basicAuth');
  return {
    url: readUrl(config, defaultUrl),
    token: config.getOptionalString('token'),
    tokenFile: config.getOptionalString('tokenFile'),
    basicAuth: basicAuth && {
      // Hosted Prometheus services use a number as the user name.
      username: String(basicAuth.get('username')),
      password: basicAuth.getString('password'),
    },
    headers: readHeaders(config),
    tenant: config.getOptional('tenant')?.toString(),
    ca: readCa(config),
    timeoutSeconds: readPositiveNumber(config, 'timeoutSeconds'),
  };
}
