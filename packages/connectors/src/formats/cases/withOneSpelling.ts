import { spellingOf, Telemetry } from '@faultline/core';

/** Writes each service's name as it was first written, so that `Cart` in one file is `cart` in another. */
export function withOneSpelling({
  metrics,
  spans,
  logs,
  edges,
}: Telemetry): Telemetry {
  const firstOf = new Map<string, string>();
  const known = new Map<string, string>();
  const spell = (name: string): string => {
    if (!known.has(name)) {
      const key = spellingOf(name).replace(/\.$/, '');
      if (!firstOf.has(key)) firstOf.set(key, name);
      known.set(name, firstOf.get(key)!);
    }
    return known.get(name)!;
  };
  for (const item of [metrics, spans, logs].flat()) {
    item.service = spell(item.service);
    if ('peer' in item) item.peer &&= spell(item.peer);
  }
  return {
    ...{ metrics, spans, logs },
    edges: edges.map(({ from, to }) => ({ from: spell(from), to: spell(to) })),
  };
}
