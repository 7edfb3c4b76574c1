import { listFiles } from '../../files/listFiles';
import { readTextFile, YAML_FILE } from '../../files/yaml';
import { AsyncFacts } from './AsyncDependency';
import { AsyncDocument, AsyncOptions, readAsyncFacts } from './readAsyncFacts';

export async function loadAsyncDocuments(
  paths: string[],
): Promise<AsyncDocument[]> {
  const documents: AsyncDocument[] = [];
  for (const { path, named } of await listFiles(paths, YAML_FILE)) {
    const text = await readTextFile(path);
    documents.push({ name: path, text, optional: !named });
  }
  return documents;
}

export async function readAsyncFiles(
  paths: string[],
  options?: AsyncOptions,
): Promise<AsyncFacts> {
  return readAsyncFacts(await loadAsyncDocuments(paths), options);
}
