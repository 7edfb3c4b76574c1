const MAX_PARTS = 2000;
const MAX_DEPTH = 12;

function addParts(
  value: unknown,
  path: string,
  parts: Set<string>,
  depth: number,
): void {
  if (parts.size >= MAX_PARTS || depth > MAX_DEPTH) return;
  if (Array.isArray(value))
    for (const item of value) addParts(item, `${path}[]`, parts, depth + 1);
  else if (value && typeof value === 'object')
    for (const [key, field] of Object.entries(value))
      addParts(field, path ? `${path}.${key}` : key, parts, depth + 1);
  else if (value !== null && value !== '')
    parts.add(`field ${path || 'body'} (${typeof value})`);
}

/**
 * What a body has: in JSON, the fields that hold a value, and otherwise its words. Values are left
 * out, since a price or a time may differ between two good replies.
 */
export function partsOf(body: string): Set<string> {
  const parts = new Set<string>();
  try {
    addParts(JSON.parse(body), '', parts, 0);
  } catch {
    for (const [word] of body.matchAll(
      /(?<![\p{L}\d])\p{L}{2,}(?![\p{L}\d])/gu,
    ))
      if (parts.size < MAX_PARTS) parts.add(`word ${word}`);
  }
  return parts;
}

/** The fields among some parts. Words are never shown, since a page may hold secrets. */
export function fieldsIn(parts: string[]): string[] {
  return parts.flatMap(part => /^field (.*) \(/s.exec(part)?.[1] ?? []);
}
