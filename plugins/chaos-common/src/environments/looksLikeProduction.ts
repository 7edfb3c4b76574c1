// Longer words that merely contain "prod". "production" itself is not among them.
const HARMLESS =
  /(non|pre)[-_. ]?prod(uction)?|product(?!ion)|produc(e|ing|ible)|prodigy/g;

/** Whether the name of an environment, cluster, context or namespace forbids drills. */
export function looksLikeProduction(name: string): boolean {
  return name
    .toLocaleLowerCase('en-US')
    .replace(HARMLESS, ' ')
    .includes('prod');
}
