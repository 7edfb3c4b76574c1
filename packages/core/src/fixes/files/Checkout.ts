import { ANNOTATIONS } from '@faultline/plugin-chaos-common';
import lodash from 'lodash';
import { Repository } from '../FixPlan';
import { NoPlan } from './NoPlan';
import { valuesIn } from './rewriteDocument';
import { documentsIn, Source } from './Source';

const MAX_READS = 150;
/** Parsing more would hold up the backend, whose drills are being guarded meanwhile. */
const MAX_CHARACTERS = 300_000;
const READS_AT_ONCE = 8;

/** New texts, by path. */
export type Edits = Record<string, string>;

interface File {
  text: string;
  documents?: Source[];
}

/** A repository whose files are each read once, up to a limit. */
export class Checkout {
  constructor(
    readonly repository: Repository,
    private readonly edits: Edits = {},
    private readonly files = new Map<string, Promise<File>>(),
    private readonly paths = new Set(repository.paths),
  ) {}

  /** As it would be after some edits. */
  after(edits: Edits): Checkout {
    return new Checkout(this.repository, edits, this.files, this.paths);
  }

  has(path: string): boolean {
    return this.paths.has(path) || Object.hasOwn(this.edits, path);
  }

  async text(path: string): Promise<string> {
    return (await this.file(path)).text;
  }

  /** A file that is too long, or is not YAML, has none. */
  async documents(path: string): Promise<Source[]> {
    const file = await this.file(path);
    file.documents ??=
      file.text.length > MAX_CHARACTERS
        ? []
        : documentsIn({
            path,
            value: file.text,
            write: text => text as string,
          });
    return file.documents;
  }

  /** Saves time before these are asked for one by one. */
  async preload(paths: string[]): Promise<void> {
    for (const batch of lodash.chunk(paths, READS_AT_ONCE))
      await Promise.all(batch.map(path => this.file(path)));
  }

  /** The files so far that hold this word, but could not be understood. */
  async unreadableWith(word: string): Promise<string[]> {
    const found: string[] = [];
    for (const [path, file] of this.files) {
      const { text, documents } = await file;
      if (
        documents?.length === 0 &&
        text.includes(word) &&
        (text.length > MAX_CHARACTERS || !valuesIn(text))
      )
        found.push(path);
    }
    return found;
  }

  private async file(path: string): Promise<File> {
    if (Object.hasOwn(this.edits, path)) return { text: this.edits[path] };
    if (!this.files.has(path)) {
      if (this.files.size >= MAX_READS)
        throw new NoPlan(
          `The search ended at its limit of ${MAX_READS} files. Name the folder of the manifests in the annotation ${ANNOTATIONS.manifests}.`,
        );
      this.files.set(
        path,
        this.repository.read(path).then(text => ({ text })),
      );
    }
    return this.files.get(path)!;
  }
}
