import protobuf from 'protobufjs';
import { messagesIn } from './callGrpc';

const AS_JSON = { longs: String, enums: String, bytes: String, defaults: true };

type Fields = Record<string, unknown>;

function isObject(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Reflection describes a map as a list of entries. */
function isEntry(type: unknown): type is protobuf.Type {
  return (
    type instanceof protobuf.Type && !!type.options?.map_entry && !type.nested
  );
}

/** The well-known types that JSON writes as one value. */
function unfold({ fullName }: protobuf.Type, value: unknown): unknown {
  if (isObject(value) || !fullName.startsWith('.google.protobuf.'))
    return value;
  if (/\w(?<!List)Value$/.test(fullName)) return { value };
  const ms = fullName.endsWith('Timestamp')
    ? Date.parse(String(value))
    : 1000 * Number(/^([\d.]+)s$/.exec(String(value))?.[1]);
  return Number.isNaN(ms)
    ? value
    : { seconds: Math.floor(ms / 1000), nanos: Math.round((ms % 1000) * 1e6) };
}

function fits({ resolvedType, type }: protobuf.Field, value: unknown): boolean {
  if (resolvedType instanceof protobuf.Enum)
    return (
      Number.isInteger(value) || Object.hasOwn(resolvedType.values, `${value}`)
    );
  if (type === 'bool') return typeof value === 'boolean';
  if (type === 'string' || type === 'bytes') return typeof value === 'string';
  return (
    ['number', 'string'].includes(typeof value) && !Number.isNaN(Number(value))
  );
}

/** The library would drop a misspelt field, or send 0 for a word, without a sound. */
function fieldsOf(type: protobuf.Type, json: unknown): Fields {
  const given = unfold(type, json);
  if (!isObject(given)) throw new Error(`${type.name} must be an object`);
  const entries = Object.entries(given).filter(([, value]) => value !== null);
  return Object.fromEntries(
    entries.map(([key, value]) => {
      const name = protobuf.util.camelCase(key);
      const field = type.fieldsArray.find(each => each.name === name);
      if (!field)
        throw new Error(
          `${type.name} has no field ${key}. It has: ${
            Object.keys(type.fields).join(', ') || 'none'
          }`,
        );
      const { resolvedType } = field.resolve();
      const wrong = new Error(`${type.name}.${key} has the wrong type`);
      function one(item: unknown): unknown {
        if (resolvedType instanceof protobuf.Type)
          return fieldsOf(resolvedType, item);
        if (fits(field!, item)) return item;
        throw wrong;
      }
      if (!field.map && !field.repeated) return [name, one(value)];
      if (field.repeated && Array.isArray(value)) return [name, value.map(one)];
      if (!isObject(value) || !(field.map || isEntry(resolvedType)))
        throw wrong;
      const pairs = Object.entries(value);
      return [
        name,
        field.map
          ? Object.fromEntries(pairs.map(([id, item]) => [id, one(item)]))
          : pairs.map(([id, item]) => one({ key: id, value: item })),
      ];
    }),
  );
}

/** Turns each list of entries back into a map. */
function withMaps(type: protobuf.Type, fields: Fields): Fields {
  for (const { name, resolvedType, repeated, map } of type.fieldsArray) {
    const value = fields[name];
    if (!(resolvedType instanceof protobuf.Type) || !value || map) continue;
    const items = (repeated ? value : [value]) as Fields[];
    items.forEach(item => withMaps(resolvedType, item));
    if (isEntry(resolvedType))
      fields[name] = Object.fromEntries(
        items.map(item => [item.key, item.value]),
      );
  }
  return fields;
}

/** One method's messages, to and from JSON. */
export class GrpcMethod {
  private readonly method: protobuf.Method;

  constructor(root: protobuf.Root, path: string) {
    const [, serviceName, name] = path.split('/');
    const service = root.lookup(`.${serviceName}`);
    // The library also finds a name that only ends alike.
    if (
      !(service instanceof protobuf.Service) ||
      service.fullName !== `.${serviceName}`
    )
      throw new Error(`there is no service ${serviceName}`);
    if (!Object.hasOwn(service.methods, name))
      throw new Error(
        `${serviceName} has no method ${name}. It has: ${Object.keys(
          service.methods,
        ).join(', ')}`,
      );
    this.method = service.methods[name];
    this.method.resolve();
  }

  /** Its errors name fields, never values. */
  encode(body = '{}'): Uint8Array {
    const type = this.method.resolvedRequestType!;
    let json: unknown;
    try {
      json = JSON.parse(body);
    } catch {
      throw new Error('its body is not JSON');
    }
    return type.encode(type.fromObject(fieldsOf(type, json))).finish();
  }

  /** A stream of replies is an array. Throws on bytes of another type. */
  decode(body: Buffer): string {
    const type = this.method.resolvedResponseType!;
    const messages = messagesIn(body).map(bytes =>
      withMaps(type, type.toObject(type.decode(bytes), AS_JSON)),
    );
    return (
      JSON.stringify(this.method.responseStream ? messages : messages[0]) ?? ''
    );
  }
}
