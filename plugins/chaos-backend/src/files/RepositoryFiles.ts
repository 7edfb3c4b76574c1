import { isChildPath, UrlReaderService } from '@backstage/backend-plugin-api';
import { Clock, decodeText, within } from '@faultline/connectors';
import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '../platform/messageOf';
import { Location } from './locate';

const MAX_FILES = 50;
const MAX_FILE_BYTES = 128 * 1024;
const TIMEOUT_MS = 20_000;
/** How long a change in git may go unseen. */
const KEPT_MS = 30_000;
const FAILURE_KEPT_MS = 5000;
const MAX_KEPT = 500;

const IN_FOLDER = /^[^./][^/]*\.(ya?ml|json)$/i;
const TOO_LARGE = 'it is larger than 128 KB';
const TOO_MANY = `it holds more than ${MAX_FILES} files`;

/** By name, a file's text or why it could not be read. */
export type Texts = Map<string, string | Error>;

interface Reading {
  texts: Texts;
  etag?: string;
}

function reasonOf(error: unknown): string {
  const { code, name } = error as NodeJS.ErrnoException;
  if (code === 'ENOENT' || name === 'NotFoundError')
    return "it was not found. Check the path, and that the entity's source location names a branch";
  // The message of a disk's error would tell the backend's paths.
  return /^E[A-Z]+$/.test(code ?? '')
    ? code!
    : messageOf(error).replace(/\.$/, '');
}

async function confined(root: string, path: string): Promise<string> {
  const real = await realpath(join(root, path));
  if (!isChildPath(await realpath(root), real))
    throw new Error("it is a link that leaves the entity's own folder");
  return real;
}

async function readLocalFile(root: string, path: string): Promise<string> {
  const real = await confined(root, path);
  const found = await stat(real);
  if (!found.isFile()) throw new Error('it is not a file');
  if (found.size > MAX_FILE_BYTES) throw new Error(TOO_LARGE);
  return decodeText(await readFile(real));
}

async function readLocalFolder(root: string, path: string): Promise<Reading> {
  const names = (await readdir(await confined(root, path))).filter(name =>
    IN_FOLDER.test(name),
  );
  if (names.length > MAX_FILES) throw new Error(TOO_MANY);
  const texts: Texts = new Map();
  for (const name of names)
    texts.set(
      name,
      await readLocalFile(root, join(path, name)).catch(
        error => new Error(reasonOf(error)),
      ),
    );
  return { texts };
}

/** Reads what entities point at, through Backstage's URL reader or beside a local catalog file. An error's message is a clause. */
export class RepositoryFiles {
  private readonly kept = new Map<
    string,
    { until: number; reading: Promise<Reading> }
  >();

  constructor(
    private readonly reader: UrlReaderService,
    private readonly clock: Clock,
  ) {}

  async file(location: Location): Promise<string> {
    const { texts } = await this.read(['file', location], async signal => {
      const text =
        'url' in location
          ? await this.readUrl(location.url, signal)
          : await readLocalFile(location.root, location.path);
      return { texts: new Map([['', text]]) };
    });
    return texts.get('') as string;
  }

  /** The YAML and JSON files directly in it. The same map is given for as long as the repository is unchanged. */
  async folder(location: Location): Promise<Texts> {
    const { texts } = await this.read(['folder', location], (signal, before) =>
      'url' in location
        ? this.readTree(location.url, signal, before)
        : readLocalFolder(location.root, location.path),
    );
    return texts;
  }

  /** A reading that fails is never replaced by an older one. */
  private read(
    what: [string, Location],
    readAnew: (signal: AbortSignal, before?: Reading) => Promise<Reading>,
  ): Promise<Reading> {
    const { kept, clock } = this;
    const key = JSON.stringify(what);
    const last = kept.get(key);
    if (last && clock.now() < last.until) return last.reading;
    const entry = {
      until: clock.now() + KEPT_MS,
      reading: within(clock, TIMEOUT_MS, async signal =>
        readAnew(signal, await last?.reading.catch(() => undefined)),
      ).catch(error => {
        entry.until = clock.now() + FAILURE_KEPT_MS;
        throw new Error(reasonOf(error));
      }),
    };
    kept.delete(key);
    kept.set(key, entry);
    if (kept.size > MAX_KEPT) kept.delete(kept.keys().next().value!);
    return entry.reading;
  }

  private async readUrl(url: string, signal: AbortSignal): Promise<string> {
    // Backstage reads a file of GitLab only by its blob's address.
    const blob = url.replace('/-/tree/', '/-/blob/');
    const bytes = await (await this.reader.readUrl(blob, { signal })).buffer();
    if (bytes.length > MAX_FILE_BYTES) throw new Error(TOO_LARGE);
    return decodeText(bytes);
  }

  private async readTree(
    url: string,
    signal: AbortSignal,
    before?: Reading,
  ): Promise<Reading> {
    const texts: Texts = new Map();
    try {
      const tree = await this.reader.readTree(url, {
        signal,
        etag: before?.etag,
        filter(path, info) {
          if (!IN_FOLDER.test(path) || texts.size > MAX_FILES) return false;
          // It stands unless the file's text replaces it.
          texts.set(path, new Error(TOO_LARGE));
          return (info?.size ?? 0) <= MAX_FILE_BYTES;
        },
      });
      // Some readers ignore the filter.
      for (const { path, content } of await tree.files()) {
        if (!IN_FOLDER.test(path)) continue;
        const bytes = await content();
        texts.set(
          path,
          bytes.length > MAX_FILE_BYTES
            ? new Error(TOO_LARGE)
            : decodeText(bytes),
        );
      }
      if (texts.size > MAX_FILES) throw new Error(TOO_MANY);
      return { texts, etag: tree.etag };
    } catch (error) {
      if (before && (error as Error).name === 'NotModifiedError') return before;
      throw error;
    }
  }
}
