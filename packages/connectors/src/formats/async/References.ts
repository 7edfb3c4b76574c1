import { InputError } from '@backstage/errors';
import { posix } from 'node:path';
import { unescape } from 'node:querystring';

const MAX_HOPS = 20;

/** A value, with the document and place in which it stands. */
export interface Located {
  name: string;
  root: unknown;
  pointer: string;
  value: any;
}

export function locate(name: string, root: unknown): Located {
  return { name, root, pointer: '', value: root };
}

/** Follows `$ref`s, only among the documents given: nothing is fetched, and no other file is opened. */
export class References {
  private readonly documents: Map<string, Located>;

  constructor(documents: Located[]) {
    this.documents = new Map(
      documents.map(document => [posix.normalize(document.name), document]),
    );
  }

  get(owner: Located, key: string): Located {
    let found = {
      ...owner,
      pointer: `${owner.pointer}/${key}`,
      value: owner.value?.[key],
    };
    for (let hops = 0; typeof found.value?.$ref === 'string'; hops++) {
      const target = hops < MAX_HOPS && this.follow(found);
      if (!target) {
        throw new InputError(
          `${found.name} cannot be read: its $ref ${found.value.$ref} leads nowhere. Give the folder that holds both files, or bundle the document.`,
        );
      }
      found = target;
    }
    return found;
  }

  members(owner: Located): [string, Located][] {
    const keys =
      typeof owner.value === 'object' ? Object.keys(owner.value ?? {}) : [];
    return keys.map(key => [key, this.get(owner, key)]);
  }

  private follow(from: Located): Located | undefined {
    const [file, pointer = ''] = (from.value.$ref as string).split('#');
    const document = file
      ? this.documents.get(posix.join(posix.dirname(from.name), file))
      : from;
    const value = pointer
      .split('/')
      .slice(1)
      .map(key => unescape(key).replaceAll('~1', '/').replaceAll('~0', '~'))
      .reduce((owner: any, key) => owner?.[key], document?.root);
    return document && value !== undefined
      ? { ...document, pointer, value }
      : undefined;
  }
}
