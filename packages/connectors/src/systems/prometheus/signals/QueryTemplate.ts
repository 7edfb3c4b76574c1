import { Config } from '@backstage/config';
import { configError } from '../../../http/configError';

const PLACEHOLDER = /\{\{\s*(\w+)\s*\}\}/g;

export interface QueryOptions {
  windowSeconds: number;
  /** The configured matchers, which every selector carries. */
  matchers: string[];
}

/** A user's query, with `{{selector}}` for the matchers and `{{window}}` for the rate window. */
export class QueryTemplate {
  static read(config: Config, key: string): QueryTemplate {
    const text = config.getString(key);
    const used = [...text.matchAll(PLACEHOLDER)].map(([, name]) => name);
    if (used.some(name => name !== 'selector' && name !== 'window'))
      throw configError(
        config,
        key,
        'may hold only {{selector}} and {{window}}',
      );
    return new QueryTemplate(text);
  }

  constructor(private readonly text: string) {}

  fill(matchers: string[], windowSeconds: number): string {
    return this.text.replace(PLACEHOLDER, (_, name) =>
      name === 'selector' ? matchers.join(',') : `${windowSeconds}s`,
    );
  }
}
