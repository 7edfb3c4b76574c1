/** An operation's name without the ids in its path. */
export function operationName(operation: string): string {
  return operation.replace(/(?<=\/)[\w-]*\d\d[\w-]*/g, '*');
}
