import { globSync, readFileSync } from 'node:fs';
import { repoPath } from '@faultline/test-support';
import ts from 'typescript';
import { z } from 'zod';

/** What the source says of a schema, and Zod does not know. */
export interface SchemaDocs {
  /** Of the type that is inferred from it, or that it is declared to give. */
  name?: string;
  /** Doc comments by the path of their field, such as `.recovery.seconds`. Its own is under ''. */
  comments: Map<string, string>;
}

function commentOf(node: ts.Node): string | undefined {
  return ts.getTextOfJSDocComment(
    ts.getJSDocCommentsAndTags(node).find(ts.isJSDoc)?.comment,
  );
}

function commentsIn(
  declaration: ts.VariableDeclaration,
  declarations: Map<string, ts.VariableDeclaration>,
): Map<string, string> {
  const comments = new Map<string, string>();
  function visit(node: ts.Node, parent: string): void {
    const isField =
      ts.isPropertyAssignment(node) || ts.isShorthandPropertyAssignment(node);
    const path = isField ? `${parent}.${node.name.getText()}` : parent;
    const comment = (isField || node === declaration) && commentOf(node);
    if (comment) comments.set(path, comment);
    // A schema that is built on another, as by `extend`, has its fields' comments.
    const base =
      ts.isPropertyAccessExpression(node) &&
      /^(extend|omit|partial|pick|transform)$/.test(node.name.text) &&
      declarations.get(node.expression.getText());
    if (base) visit(base.initializer!, path);
    node.forEachChild(child => visit(child, path));
  }
  visit(declaration, '');
  return comments;
}

/** For each schema that a file of chaos-common exports. */
export function readSchemaDocs(): Map<z.ZodType, SchemaDocs> {
  const files = globSync(repoPath('plugins/chaos-common/src/*/*.ts'))
    .filter(path => !path.endsWith('.test.ts'))
    .map(path =>
      ts.createSourceFile(
        path,
        readFileSync(path, 'utf8'),
        ts.ScriptTarget.Latest,
        true,
      ),
    );
  const statements = files.flatMap(file => [...file.statements]);
  const declarations = new Map(
    statements
      .filter(ts.isVariableStatement)
      .flatMap(({ declarationList }) => declarationList.declarations)
      .map(each => [each.name.getText(), each]),
  );
  const names = new Map(
    statements
      .filter(ts.isTypeAliasDeclaration)
      .map(({ type, name }) => [type.getText().replace(/\s/g, ''), name.text]),
  );
  return new Map(
    files
      .flatMap(({ fileName }) => Object.entries(require(fileName)))
      .filter(
        (entry): entry is [string, z.ZodType] => entry[1] instanceof z.ZodType,
      )
      .map(([constant, schema]) => [
        schema,
        {
          name:
            names.get(`z.infer<typeof${constant}>`) ??
            declarations
              .get(constant)!
              .type?.getText()
              .match(/^z\.ZodType<(\w+),/)?.[1],
          comments: commentsIn(declarations.get(constant)!, declarations),
        },
      ]),
  );
}
