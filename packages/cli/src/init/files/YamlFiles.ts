import { isDeepStrictEqual } from 'node:util';
import { InputError } from '@backstage/errors';
import { parseYaml } from '@faultline/connectors';
import { addToYaml, YamlPath } from './addToYaml';
import { Changes } from './Changes';

/** YAML files of which a later one overrides an earlier one, as Backstage's configuration does. Nothing that they say is ever replaced. */
export class YamlFiles {
  constructor(
    private readonly changes: Changes,
    private readonly files: string[],
  ) {}

  get(...path: YamlPath): any {
    const file = this.#holderOf(path);
    return file && this.#valueIn(file, path);
  }

  /** Sets it in the last file, unless a file has it. */
  ensure(path: YamlPath, value: unknown): void {
    if (!this.#holderOf(path)) this.#add(this.files.at(-1)!, path, value);
  }

  /** Adds what the list lacks, in the file whose list counts. */
  include(path: YamlPath, items: unknown[]): void {
    const present = this.get(...path) ?? [];
    if (!Array.isArray(present)) {
      this.#leave(this.#holderOf(path)!, path, items);
      return;
    }
    const lacking = items.filter(
      item => !present.some(each => isDeepStrictEqual(each, item)),
    );
    if (lacking.length > 0)
      this.#add(this.#holderOf(path) ?? this.files.at(-1)!, path, lacking);
  }

  #add(file: string, path: YamlPath, value: unknown): void {
    const parents = path.map((_, depth) =>
      this.#valueIn(file, path.slice(0, depth)),
    );
    // Backstage allows no key beside a `$include`.
    if (parents.some(parent => parent?.$include)) {
      this.#leave(file, path, value);
      return;
    }
    try {
      this.changes.write(
        file,
        addToYaml(this.changes.read(file) ?? '', path, value),
      );
    } catch (error) {
      if (error instanceof InputError) throw error;
      this.#leave(file, path, value);
    }
  }

  #leave(file: string, path: YamlPath, value: unknown): void {
    this.changes.leftToDo.push(
      `Add ${JSON.stringify(value)} to ${path.join(
        '.',
      )}, which ${file} does not write out in place.`,
    );
  }

  #holderOf(path: YamlPath): string | undefined {
    return this.files.findLast(file => this.#valueIn(file, path) !== undefined);
  }

  #valueIn(file: string, path: YamlPath): any {
    const [document] = parseYaml(file, this.changes.read(file) ?? '');
    const inside = (value: any, key: string) =>
      value && Object.hasOwn(value, key) ? value[key] : undefined;
    return path.reduce(inside, document) ?? undefined;
  }
}
