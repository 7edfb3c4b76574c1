import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '@backstage/errors';
import { createTwoFilesPatch, diffLines } from 'diff';
import { additionsTo } from './additionsTo';

const MAY_HOLD_SECRETS = /(^|\/)app-config[^/]*$|Dockerfile$/;

interface Change {
  before?: Buffer;
  after?: Buffer;
  isBinary?: boolean;
}

const textOf = (bytes?: Buffer): string | undefined =>
  bytes && new TextDecoder().decode(bytes).replaceAll('\r\n', '\n');

const isSame = (a?: Buffer, b?: Buffer): boolean =>
  a && b ? a.equals(b) : a === b;

/** A line that stays keeps its own end, and a new one gets that of the first line. */
function withLineEndsOf(old: string, text: string): string {
  const oldLines = old.split(/(?<=\n)/);
  const end = oldLines[0].endsWith('\r\n') ? '\r\n' : '\n';
  return diffLines(old.replaceAll('\r\n', '\n'), text)
    .flatMap(({ added, removed, count, value }) => {
      if (added) return value.replaceAll('\n', end);
      const lines = oldLines.splice(0, count);
      return removed ? [] : lines;
    })
    .join('');
}

/** Changes to the files of an app, which stay in memory until they are applied. Paths start from its root. */
export class Changes {
  /** What could not be done safely, for the person to do. */
  readonly leftToDo: string[] = [];
  readonly #changes = new Map<string, Change>();
  readonly #createdFolders: string[] = [];

  /** With `earlier`, it sees the files as they will be after those changes. */
  constructor(readonly root: string, private readonly earlier?: Changes) {}

  get paths(): string[] {
    return [...this.#changes]
      .filter(([, { before, after }]) => !isSame(before, after))
      .map(([path]) => path);
  }

  /** With plain line feeds and no byte order mark, which `write` puts back. */
  read(path: string): string | undefined {
    return textOf(this.#bytes(path));
  }

  write(path: string, text: string): void {
    if (text === this.read(path)) return;
    const bytes = this.#bytes(path);
    const old = bytes?.toString() ?? '';
    if (bytes && !bytes.equals(Buffer.from(old)))
      throw new InputError(`${path} is not UTF-8. Save it as that.`);
    const mark = old.startsWith('\ufeff') ? '\ufeff' : '';
    const lines = withLineEndsOf(old.slice(mark.length), text);
    this.#set(path, { after: Buffer.from(mark + lines) });
  }

  copy(source: string, path: string): void {
    this.#set(path, { after: fs.readFileSync(source), isBinary: true });
  }

  describe(): string {
    return this.paths
      .map(path => {
        const { before, after, isBinary } = this.#changes.get(path)!;
        if (isBinary) return `${before ? 'Replace' : 'Add'} ${path}\n`;
        const [from, to] = [textOf(before) ?? '', textOf(after)!];
        if (before && MAY_HOLD_SECRETS.test(path))
          return additionsTo(path, from, to);
        const name = before ? path : '/dev/null';
        return createTwoFilesPatch(name, path, from, to, undefined, undefined, {
          context: 2,
        }).replace(/^(Index: .*\n)?=+\n/, '\n');
      })
      .join('');
  }

  /** Writes the files, and then runs `finish`, which may write those of `alsoTouched`. If anything fails, all go back. */
  async apply(
    finish: () => Promise<void> = async () => {},
    alsoTouched: string[] = [],
  ): Promise<void> {
    const { paths } = this;
    const edited = paths.find(
      path => !isSame(this.#onDisk(path), this.#changes.get(path)!.before),
    );
    if (edited)
      throw new InputError(
        `${edited} was edited after its change was shown. Run the command again.`,
      );
    const saved = [...new Set([...paths, ...alsoTouched])].map(
      path => [path, this.#onDisk(path)] as const,
    );
    try {
      for (const path of paths) this.#put(path, this.#changes.get(path)!.after);
      await finish();
    } catch (error) {
      for (const [path, bytes] of saved)
        if (!isSame(this.#onDisk(path), bytes)) this.#put(path, bytes);
      for (const folder of this.#createdFolders)
        fs.rmSync(folder, { recursive: true, force: true });
      throw new Error(
        `${(error as Error).message} The files of this step are as they were.`,
      );
    }
  }

  #bytes(path: string): Buffer | undefined {
    return (
      this.#changes.get(path)?.after ??
      (this.earlier ? this.earlier.#bytes(path) : this.#onDisk(path))
    );
  }

  #set(path: string, change: Change): void {
    const known = this.#changes.get(path);
    const before = known ? known.before : this.#bytes(path);
    this.#changes.set(path, { ...change, before });
  }

  #onDisk(path: string): Buffer | undefined {
    const file = join(this.root, path);
    return fs.existsSync(file) ? fs.readFileSync(file) : undefined;
  }

  #put(path: string, bytes?: Buffer): void {
    const file = join(this.root, path);
    if (!bytes) {
      fs.rmSync(file, { force: true });
      return;
    }
    const created = fs.mkdirSync(dirname(file), { recursive: true });
    if (created) this.#createdFolders.push(created);
    fs.writeFileSync(file, bytes);
  }
}
