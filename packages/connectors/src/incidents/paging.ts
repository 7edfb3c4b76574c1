import { z } from 'zod';
import { HttpCall, HttpClient } from '../http/HttpClient';
import { Alert } from './Alert';

export const PAGE_SIZE = 100;
const MAX_PAGES = 2500;
/** Where a service does not say how long to wait, the pauses double, and add up to over five minutes. */
const RETRIES = 9;

export interface Page<Item = Alert> {
  alerts: Item[];
  hasMore: boolean;
}

/** Waits out rate limits, and throws on a reply of another shape. */
export async function getPage<T>(
  http: HttpClient,
  path: string,
  call: HttpCall,
  schema: z.ZodType<T>,
): Promise<T> {
  const reply = await http.json(path, { ...call, retries: RETRIES });
  const { data, error } = schema.safeParse(reply);
  if (error) throw http.unexpectedReply(`is not what ${path} lists`);
  return data;
}

/**
 * Every page of a list. Where the API caps the offset, the list must be oldest first: it then goes
 * on from the last alert seen.
 */
export async function readAllPages<Item extends Alert>(
  http: HttpClient,
  { since, maxOffset = Infinity }: { since: Date; maxOffset?: number },
  readPage: (from: Date, offset: number) => Promise<Page<Item>>,
): Promise<Item[]> {
  const found = new Map<string, Item>();
  let from = since;
  let offset = 0;
  for (let pages = 0; pages < MAX_PAGES; pages++) {
    const { alerts, hasMore } = await readPage(from, offset);
    alerts.forEach(alert => found.set(alert.id, alert));
    if (!hasMore) return [...found.values()];
    offset += PAGE_SIZE;
    if (offset > maxOffset) {
      // A second earlier, because several alerts may share the last one's time.
      const resumeAt = Number(alerts.at(-1)?.at) - 1000;
      if (!(resumeAt > Number(from))) break;
      from = new Date(resumeAt);
      offset = 0;
    }
  }
  throw new Error(
    `${http.label} lists more than can be paged through. Ask for a shorter time, or narrow the source to fewer teams.`,
  );
}
