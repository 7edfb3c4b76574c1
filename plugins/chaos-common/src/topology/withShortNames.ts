// Not after `=` or a quote, where it is a value to be copied.
const PERSON_OR_GROUP =
  /(?<![\w="'/-])(?:user|group):(?:default\/|(?=[\w.-]+\/))/g;

/** A sentence with "guest" in place of `user:default/guest`. Other namespaces stay. */
export function withShortNames(sentence: string): string {
  return sentence.replace(PERSON_OR_GROUP, '');
}
