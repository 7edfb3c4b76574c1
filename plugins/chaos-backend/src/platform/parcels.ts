import { Blob } from 'node:buffer';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { deserialize, serialize } from 'node:v8';

const SHORT_LIST = 20;
const SLICE_ITEMS = 500;

async function mapMembers(
  value: any,
  convert: (member: unknown) => Promise<unknown>,
): Promise<unknown> {
  const isList = Array.isArray(value);
  if (!isList && value?.constructor?.name !== 'Object') return value;
  const entries = Object.entries(value);
  for (const entry of entries) entry[1] = await convert(entry[1]);
  return isList ? entries.map(entry => entry[1]) : Object.fromEntries(entries);
}

/**
 * Cuts each long list in a value into slices, which pass between threads without being copied.
 * Cloning a large value in one piece would stall the guards.
 */
export async function pack(value: unknown): Promise<unknown> {
  if (!Array.isArray(value) || value.length <= SHORT_LIST)
    return mapMembers(value, pack);
  const slices: Blob[] = [];
  for (let at = 0; at < value.length; at += SLICE_ITEMS) {
    await nextTurn();
    slices.push(new Blob([serialize(value.slice(at, at + SLICE_ITEMS))]));
  }
  return { slices };
}

export async function unpack(parcel: any): Promise<unknown> {
  if (!(parcel?.slices?.[0] instanceof Blob)) return mapMembers(parcel, unpack);
  const list: unknown[] = [];
  for (const slice of parcel.slices) {
    const bytes = Buffer.from(await slice.arrayBuffer());
    await nextTurn();
    list.push(...deserialize(bytes));
  }
  return list;
}
