import ts from 'typescript';

export interface Schema {
  properties?: Record<string, Schema>;
  required?: string[];
  [keyword: string]: unknown;
}

const NOT_IN_JSON = ts.TypeFlags.Undefined | ts.TypeFlags.Void;
const PRIMITIVES: [ts.TypeFlags, string][] = [
  [ts.TypeFlags.StringLike, 'string'],
  [ts.TypeFlags.NumberLike, 'number'],
  [ts.TypeFlags.BooleanLike, 'boolean'],
  [ts.TypeFlags.Null, 'null'],
];

function membersOf(type: ts.Type): ts.Type[] {
  return type.isUnion() ? type.types : [type];
}

/** Turns the compiler's types into JSON Schema. */
export class SchemaWriter {
  readonly named: Record<string, Schema> = {};

  private readonly names = new Map<ts.Type, string>();

  /** The types that `published` exports are written once, under their names. */
  constructor(
    private readonly checker: ts.TypeChecker,
    published: ts.SourceFile,
  ) {
    for (const symbol of checker.getExportsOfModule(
      checker.getSymbolAtLocation(published)!,
    )) {
      const type = checker.getDeclaredTypeOfSymbol(symbol);
      if (type.flags & ts.TypeFlags.StructuredType)
        this.names.set(type, symbol.name);
    }
  }

  of(type: ts.Type): Schema {
    const name = this.names.get(type);
    if (!name) return this.inline(type);
    if (!this.named[name]) {
      this.named[name] = {};
      Object.assign(this.named[name], this.inline(type));
    }
    return { $ref: `#/components/schemas/${name}` };
  }

  inline(type: ts.Type): Schema {
    const { checker } = this;
    if (type.flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown)) return {};
    if (type.isUnion() || this.literalOf(type) !== undefined)
      return this.union(type);
    const primitive = PRIMITIVES.find(([flags]) => type.flags & flags);
    if (primitive) return { type: primitive[1] };
    if (checker.isArrayLikeType(type))
      return { type: 'array', items: this.of(type.getNumberIndexType()!) };
    return this.object(type);
  }

  private literalOf(type: ts.Type): unknown {
    if (type.flags & ts.TypeFlags.BooleanLiteral)
      return this.checker.typeToString(type) === 'true';
    return type.isLiteral() ? type.value : undefined;
  }

  private union(type: ts.Type): Schema {
    const members = membersOf(type).filter(each => !(each.flags & NOT_IN_JSON));
    const literals = members.flatMap(each => this.literalOf(each) ?? []).sort();
    const options = members
      .filter(each => this.literalOf(each) === undefined)
      .map(each => this.of(each));
    if (literals.join() === 'false,true') options.push({ type: 'boolean' });
    else if (literals.length > 0) options.push({ enum: literals });
    // The compiler's order depends on which files it has read.
    const sorted = [...new Set(options.map(each => JSON.stringify(each)))]
      .sort()
      .map(text => JSON.parse(text));
    if (sorted.length === 0) return { not: {} };
    return sorted.length === 1 ? sorted[0] : { anyOf: sorted };
  }

  private object(type: ts.Type): Schema {
    const { checker } = this;
    const properties: Record<string, Schema> = {};
    const required: string[] = [];
    const symbols = checker
      .getPropertiesOfType(type)
      .toSorted((a, b) => a.name.localeCompare(b.name, 'en'));
    for (const symbol of symbols) {
      const own = checker.getTypeOfSymbol(symbol);
      if (own.flags & (NOT_IN_JSON | ts.TypeFlags.Never)) continue;
      const description = ts.displayPartsToString(
        symbol.getDocumentationComment(checker),
      );
      properties[symbol.name] = {
        ...(description && { description }),
        ...this.of(own),
      };
      const isOptional =
        symbol.flags & ts.SymbolFlags.Optional ||
        membersOf(own).some(each => each.flags & NOT_IN_JSON);
      if (!isOptional) required.push(symbol.name);
    }
    const values = type.getStringIndexType();
    return {
      type: 'object',
      ...(symbols.length > 0 && { properties }),
      ...(required.length > 0 && { required }),
      ...(values &&
        !(values.flags & ts.TypeFlags.Never) && {
          additionalProperties: this.of(values),
        }),
    };
  }
}
