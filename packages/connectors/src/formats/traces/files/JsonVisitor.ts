import { InputError } from '@backstage/errors';

const MAX_DEPTH = 32;

/** An object or array that the splitter has entered. */
export interface Container {
  /** The key that leads to it, or to the array that it is in. Empty at the top. */
  key: string;
  parent: Container | undefined;
  depth: number;
  /** An object's members, as far as they are known. Absent for an array. */
  fields: Record<string, unknown> | undefined;
}

export interface JsonVisitor {
  entersMember(key: string): boolean;
  entersItems(array: Container): boolean;
  /** The next items of an array whose items are not entered. */
  items(array: Container, items: unknown[]): void;
  leave(object: Container): void;
}

export function container(
  key: string,
  parent: Container | undefined,
  fields: Container['fields'],
): Container {
  const depth = (parent?.depth ?? 0) + 1;
  if (depth > MAX_DEPTH)
    throw new InputError('it is nested more deeply than any trace export');
  return { key, parent, depth, fields };
}

function visit(
  visitor: JsonVisitor,
  parent: Container,
  key: string,
  value: unknown,
): void {
  if (Array.isArray(value))
    visitItems(visitor, container(key, parent, undefined), value);
  else if (value && typeof value === 'object') {
    const fields = value as Record<string, unknown>;
    const object = container(key, parent, fields);
    for (const member of Object.keys(fields)) {
      if (visitor.entersMember(member))
        visit(visitor, object, member, fields[member]);
    }
    visitor.leave(object);
  }
}

/** Shows a visitor items that were parsed whole, as if they had been streamed. */
export function visitItems(
  visitor: JsonVisitor,
  array: Container,
  items: unknown[],
): void {
  if (!visitor.entersItems(array)) visitor.items(array, items);
  else for (const item of items) visit(visitor, array, array.key, item);
}
