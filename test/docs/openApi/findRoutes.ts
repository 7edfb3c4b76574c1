import ts from 'typescript';

export type RequestPart = 'query' | 'params' | 'headers' | 'body';

export interface Route {
  method: string;
  /** As Express spells it. */
  path: string;
  status: string;
  /** Absent where the reply is not JSON. */
  reply?: ts.Type;
  /** The types that each Zod schema takes and gives. */
  inputs: { part: RequestPart; taken: ts.Type; given: ts.Type }[];
}

function callsIn(node: ts.Node): ts.CallExpression[] {
  const calls = ts.isCallExpression(node) ? [node] : [];
  node.forEachChild(child => void calls.push(...callsIn(child)));
  return calls;
}

function pathsOf(node: ts.Expression, checker: ts.TypeChecker): string[] {
  if (!ts.isTemplateExpression(node)) return [(node as ts.StringLiteral).text];
  const [{ expression, literal }] = node.templateSpans;
  return (checker.getTypeAtLocation(expression) as ts.UnionType).types.map(
    each =>
      node.head.text + (each as ts.StringLiteralType).value + literal.text,
  );
}

/** Follows a request into the small functions that it is handed to, such as `idOf(request)`. */
function inputsOf(node: ts.Node, checker: ts.TypeChecker): Route['inputs'] {
  return callsIn(node).flatMap(call => {
    const texts = call.arguments.map(argument => argument.getText());
    if (ts.isIdentifier(call.expression) && texts.join() === 'request')
      return inputsOf(
        checker.getResolvedSignature(call)!.declaration!,
        checker,
      );
    const part = /^req(?:uest)?\.(query|params|headers|body)\b/.exec(texts[1]);
    if (!part) return [];
    const schema = checker.getTypeAtLocation(call.arguments[0]);
    const [taken, given] = ['_input', '_output'].map(name =>
      checker.getTypeOfSymbol(schema.getProperty(name)!),
    );
    return { part: part[1] as RequestPart, taken, given };
  });
}

/** Every `router.METHOD(path, handler)` in these files, with what its handler parses and answers. */
export function findRoutes(
  files: ts.SourceFile[],
  checker: ts.TypeChecker,
): Route[] {
  return files.flatMap(callsIn).flatMap(call => {
    const method = /^router\.(get|post|put|patch|delete)$/.exec(
      call.expression.getText(),
    )?.[1];
    if (!method) return [];
    const handler = call.arguments.at(-1)!;
    const argumentOf = (name: string): ts.Expression | undefined =>
      callsIn(handler).find(({ expression }) =>
        new RegExp(`^res(ponse)?\\b[^]*\\.${name}$`).test(expression.getText()),
      )?.arguments[0];
    const reply = argumentOf('json');
    return pathsOf(call.arguments[0], checker).map(path => ({
      method,
      path,
      status: argumentOf('status')?.getText() ?? '200',
      reply: reply && checker.getTypeAtLocation(reply),
      inputs: inputsOf(handler, checker),
    }));
  });
}
