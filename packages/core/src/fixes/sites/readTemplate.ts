/** A path within a chart's values. */
export type ValueKeys = string[];

export interface Guard {
  keys: ValueKeys;
  isNegated: boolean;
}

/** A line `key: …` of a template. */
export interface TemplateField {
  key: string;
  column: number;
  /** What follows the key, with `undefined` for an action that does more than pass a value on. */
  parts: (string | ValueKeys | undefined)[];
  /** The conditions around it that are made of values alone. */
  guards: Guard[];
}

interface Block {
  /** What `.` stands for, from the root. */
  dot: string[] | undefined;
  guards: Guard[];
}

/** Functions that change how a value is written, but not what it is. */
const PASSING =
  /^(toYaml|toJson|tpl|n?indent \d+|int|int64|quote|trim|default .+)$/;

class Scope {
  private readonly blocks: Block[] = [{ dot: [], guards: [] }];
  private readonly variables = new Map<string, string[] | undefined>([
    ['$', []],
  ]);

  get guards(): Guard[] {
    return this.blocks.flatMap(block => block.guards);
  }

  /** Follows an action, and gives whether it writes anything. */
  follow(action: string): boolean {
    const [, word, rest] = /^(\S*)\s*(.*)$/s.exec(action)!;
    const { dot } = this.blocks.at(-1)!;
    if (word === 'if') this.blocks.push({ dot, guards: this.guardsIn(rest) });
    else if (word === 'with')
      this.blocks.push({
        dot: this.resolve(rest),
        guards: this.guardsIn(rest),
      });
    else if (['range', 'define', 'block'].includes(word))
      this.blocks.push({ dot: undefined, guards: [] });
    else if (word === 'else' || word === 'end') {
      const closed = this.blocks.length > 1 ? this.blocks.pop()!.guards : [];
      const opposite =
        closed.length === 1
          ? [{ ...closed[0], isNegated: !closed[0].isNegated }]
          : [];
      if (word === 'else')
        this.blocks.push({
          dot: this.blocks.at(-1)!.dot,
          guards: [
            ...opposite,
            ...(rest.startsWith('if ') ? this.guardsIn(rest.slice(3)) : []),
          ],
        });
    } else if (/^:?=/.test(rest))
      this.variables.set(word, this.resolve(rest.replace(/^:?=/, '')));
    else return !word.startsWith('/*');
    return false;
  }

  /** The value that an expression passes on unchanged, from the root. */
  resolve(expression: string): string[] | undefined {
    const [first, ...later] = expression
      .replace(/[()]/g, '')
      .split('|')
      .map(each => each.trim());
    if (!later.every(each => PASSING.test(each))) return undefined;
    const [, variable, fields] =
      // Bitnami's charts write a value through this helper.
      /^include "common\.tplvalues\.render" dict "value" (\$\w*)?([.\w]*) "context" [$.]$/.exec(
        first,
      ) ??
      /^(?:(?:tpl|toYaml|toJson|int|default \S+) )*(\$\w*)?([.\w]*)(?: [$.])?$/.exec(
        first,
      ) ??
      [];
    if (fields === undefined || !(variable || fields.startsWith('.')))
      return undefined;
    const start = variable
      ? this.variables.get(variable)
      : this.blocks.at(-1)!.dot;
    return start && [...start, ...fields.split('.').filter(Boolean)];
  }

  private guardsIn(condition: string): Guard[] {
    const terms = condition.startsWith('and ')
      ? condition.slice(4).match(/\((?:[^()]|\([^()]*\))*\)|\(.*|\S+/g)!
      : [condition];
    return terms.flatMap(term => {
      const [, not, rest] = /^\(?(not )?(.*?)\)?$/s.exec(term)!;
      const [root, ...keys] = this.resolve(rest) ?? [];
      return root === 'Values' ? [{ keys, isNegated: !!not }] : [];
    });
  }
}

/** The fields of each document in a Helm template, without rendering it. `chart` is the chart's name. */
export function readTemplate(text: string, chart: string): TemplateField[][] {
  const scope = new Scope();
  const documents: TemplateField[][] = [[]];
  let field: TemplateField | undefined;
  text.split(/\{\{-?((?:(?!\{\{).)*?)-?\}\}/s).forEach((piece, index) => {
    if (index % 2 === 1) {
      const action = piece.trim().replace(/\s+/g, ' ');
      if (!scope.follow(action)) return;
      const [root, ...keys] = scope.resolve(action) ?? [];
      if (root === 'Chart' && keys[0] === 'Name') field?.parts.push(chart);
      else field?.parts.push(root === 'Values' ? keys : undefined);
      return;
    }
    piece.split('\n').forEach((line, number) => {
      const isWhole = number > 0 || index === 0;
      const [, margin, key, rest = line] =
        (isWhole && /^\ufeff?([ -]*)([\w./-]+):(?=\s|$)(.*)$/s.exec(line)) ||
        [];
      if (isWhole && line.startsWith('---')) {
        documents.push([]);
        field = undefined;
      } else if (key) {
        // A field that has fields within it is not one value.
        if (field && margin.length > field.column) field.parts.push(undefined);
        field = { key, column: margin.length, parts: [], guards: scope.guards };
        documents.at(-1)!.push(field);
      }
      const literal = rest
        .replace(/(^|\s)#.*/s, '')
        .replace(/["']/g, '')
        .trim();
      if (literal) field?.parts.push(literal);
    });
  });
  return documents;
}
