import { listFiles } from '../../files/listFiles';
import { readTextFile } from '../../files/text';
import { YAML_FILE } from '../../files/yaml';
import { AsyncFacts } from './AsyncDependency';
import { AsyncDocument, AsyncOptions, readAsyncFacts } from './readAsyncFacts';

export async function readAsyncFiles(
  paths: string[],
  options?: AsyncOptions,
): Promise<AsyncFacts> {
  const documents: AsyncDocument[] = [];
  for (const { path, named } of await listFiles(paths, YAML_FILE)) {
    const text = await readTextFile(path);
    documents.push({ name: path, text, optional: !named });
  }
  return readAsyncFacts(documents, options);
}
