/** Control characters, other line breaks, and the marks that reorder what follows them. */
const STEERING = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Users' text on one line, with nothing that could steer a terminal or a viewer. */
export function plain(text: string): string {
  return text.replaceAll('\r\n', ' ').replace(STEERING, ' ');
}

/** Like `plain`, but line feeds and tabs stay. */
export function plainLines(
  text: string,
  replace: (character: string) => string = () => ' ',
): string {
  return text
    .replaceAll('\r\n', '\n')
    .replace(STEERING, each => ('\n\t'.includes(each) ? each : replace(each)));
}
