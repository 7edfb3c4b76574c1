import { InputError } from '@backstage/errors';
import { readFile, stat } from 'node:fs/promises';
import { fileError } from './listFiles';

export const MAX_TEXT_BYTES = 16 * 2 ** 20;

export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes);
}

export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

export async function readTextFile(path: string): Promise<string> {
  try {
    if ((await stat(path)).size <= MAX_TEXT_BYTES)
      return decodeText(await readFile(path));
  } catch (error) {
    throw fileError(path, error as Error);
  }
  throw new InputError(
    `${path} cannot be read: it is over 16 MiB long. Check the path, or split it.`,
  );
}
