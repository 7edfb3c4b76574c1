const TEMPLATE_WORDS = 10;
const READ_CHARACTERS = 300;
const ERROR_WORDS =
  /\b(ERROR|FATAL|SEVERE|CRITICAL|Traceback)\b|\w(Exception|Error)\b|\b(level|severity)"?[=:] ?"?([Ee]rror|fatal|[56]0)\b|^(\[?[Ee]rror|panic)\b|^[EF]\d{4} /;

/** The start of a message without the words that hold digits, such as times and ids. */
export function templateOf(message: string): string {
  return (
    message.slice(0, READ_CHARACTERS).match(/[\p{L}\d][\p{L}\d-]*/gu) ?? []
  )
    .filter(word => word.length > 1 && !/\d/.test(word))
    .slice(0, TEMPLATE_WORDS)
    .join(' ');
}

export function isErrorLine(message: string): boolean {
  return ERROR_WORDS.test(message.slice(0, READ_CHARACTERS));
}
