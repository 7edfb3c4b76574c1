import { peerIn } from '../events/peerIn';
import { isErrorLine, templateOf } from '../events/templateOf';
import { LogLine } from '../Telemetry';

const AFTER_A_SECRETS_NAME =
  /(passw\w*|pwd|secret|token|api[-_ ]?key|authorization|bearer|cookie|credential)\w*\W.*/is;
const ADDRESS_OR_LONG_WORD = /\S*(:\/\/|@)\S*|[\w+/=-]{32,}/g;
const TRACE_ID = /\b[\da-f]{32}\b/i;
const READ_CHARACTERS = 500;

function fieldsOf(text: string): Record<string, unknown> {
  try {
    return text.startsWith('{') ? JSON.parse(text) : {};
  } catch {
    return {};
  }
}

/**
 * A log line reduced to its level, its first plain words, its trace id and the dependency that it blames.
 * The result is stored, so it holds no secret.
 */
export function scrubLine(
  service: string,
  at: number,
  text: string,
  dependencies: ReadonlyMap<string, string> = new Map(),
): LogLine {
  const { message, msg, level, severity } = fieldsOf(text);
  const said = message ?? msg;
  const isStructured = typeof said === 'string';
  const stated = level ?? severity;
  const isError = isErrorLine(
    isStructured && stated ? `level=${String(stated).toLowerCase()}` : text,
  );
  const words = templateOf(
    (isStructured ? said : text)
      .slice(0, READ_CHARACTERS)
      .replace(AFTER_A_SECRETS_NAME, '$1')
      .replace(ADDRESS_OR_LONG_WORD, ''),
  );
  return {
    service,
    at,
    traceId: TRACE_ID.exec(text)?.[0],
    peer: isError ? peerIn(text, dependencies) : undefined,
    message: isError && !isErrorLine(words) ? `ERROR ${words}` : words,
  };
}
