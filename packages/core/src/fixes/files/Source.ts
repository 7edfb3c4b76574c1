import lodash from 'lodash';
import { rewriteDocument, valuesIn } from './rewriteDocument';

export type Keys = (string | number)[];

/** A value in a YAML file. */
export interface Source<Value = unknown> {
  path: string;
  value: Value;
  /** The file's text with another value here, or nothing if its layout does not allow that. */
  write(value: unknown): string | undefined;
}

export function withValue<Value>(
  value: Value,
  keys: Keys,
  inner: unknown,
): Value {
  return keys.length > 0
    ? (lodash.set(lodash.cloneDeep(value ?? {}), keys, inner) as Value)
    : (inner as Value);
}

export function within<Value>(
  { path, value, write }: Source,
  keys: Keys,
): Source<Value> {
  return {
    path,
    value: lodash.get(value, keys),
    write: inner => write(withValue(value, keys, inner)),
  };
}

/** The documents in a text, which may be a file or a string within one. */
export function documentsIn({
  path,
  value: text,
  write,
}: Source<string>): Source[] {
  return (valuesIn(text) ?? []).map((value, index) => ({
    path,
    value,
    write(next) {
      const rewritten = rewriteDocument(text, index, next);
      return rewritten && write(rewritten);
    },
  }));
}
