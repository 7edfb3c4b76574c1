import { randomUUID } from 'node:crypto';

// A preview's manifest can be applied by hand. Its id is a UUID of version 8 where a drill's is of
// version 4, so that the sweeper knows it for somebody else's work.
const VERSION_AT = 14;

export function newPreviewId(): string {
  const id = randomUUID();
  return `${id.slice(0, VERSION_AT)}8${id.slice(VERSION_AT + 1)}`;
}

export function isPreviewId(id: string): boolean {
  return id[VERSION_AT] === '8';
}

/** What a runner names the fault of a step after. The first has the drill's own id. */
export function newStepId(drillId: string, index: number): string {
  if (index === 0) return drillId;
  return isPreviewId(drillId) ? newPreviewId() : randomUUID();
}
