import { ReactNode } from 'react';
import { Messages } from './chaosTranslationRef';

type Plural = `_${'one' | 'other'}`;

type Placeholders<Text> = Text extends `${string}{{${infer Name}}}${infer Rest}`
  ? (Name extends `${infer Bare},${string}` ? Bare : Name) | Placeholders<Rest>
  : never;

/** The names of the values that each message takes. */
type Names = {
  [Key in keyof Messages as Key extends `${infer Stem}${Plural}` ? Stem : Key]:
    | Placeholders<Messages[Key]>
    | (Key extends `${string}${Plural}` ? 'count' : never);
};

// Named, so that the type checker lists the keys once and not at each call.
type AnyKey = keyof Names;

type Values<Key extends AnyKey, Value> = [Names[Key]] extends [never]
  ? []
  : [{ [Name in Names[Key]]: Name extends 'count' ? number : Value }];

/** A message in the reader's language. It is a string unless a value is an element. */
export interface Translate {
  <Key extends AnyKey>(
    key: Key,
    ...values: Values<Key, string | number>
  ): string;
  <Key extends AnyKey>(key: Key, ...values: Values<Key, ReactNode>): ReactNode;
}
