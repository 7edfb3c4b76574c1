import { YamlFile } from '@faultline/core';
import {
  ANNOTATIONS,
  ExperimentFile,
  experimentFileSchema,
  Service,
  writtenStepsOf,
} from '@faultline/plugin-chaos-common';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { messageOf } from '../platform/messageOf';
import { locate } from './locate';
import { RepositoryFiles, Texts } from './RepositoryFiles';

/** A gate's policy may lie among the experiments. */
const POLICY = /^\s{0,4}"?requires"?\s*:/m;

export type FolderEntry = { name: string } & (
  | { file: YamlFile<ExperimentFile> }
  | { problem: string }
);

async function entriesOf(texts: Texts): Promise<FolderEntry[]> {
  const entries: FolderEntry[] = [];
  for (const name of [...texts.keys()].sort()) {
    const text = texts.get(name)!;
    if (typeof text !== 'string') {
      entries.push({
        name,
        problem: `${name} cannot be read: ${text.message}.`,
      });
      continue;
    }
    try {
      entries.push({
        name,
        file: new YamlFile(name, text, experimentFileSchema),
      });
    } catch (error) {
      if (!POLICY.test(text) && !name.endsWith('.schema.json'))
        entries.push({ name, problem: messageOf(error) });
    }
    // Guards run on this thread.
    await nextTurn();
  }
  return entries;
}

/** The experiment files that a service's annotation points at. */
export class ExperimentFolders {
  private readonly parsed = new WeakMap<Texts, Promise<FolderEntry[]>>();

  constructor(private readonly repository: RepositoryFiles) {}

  /** Undefined without the annotation. Throws, with the reason, if the folder cannot be read. */
  async of({ id, annotations }: Service): Promise<FolderEntry[] | undefined> {
    const folder = annotations[ANNOTATIONS.experiments];
    if (folder === undefined) return undefined;
    let texts: Texts;
    try {
      texts = await this.repository.folder(locate(folder, annotations));
      if (texts.size === 0)
        throw new Error('there is no such folder, or it holds no YAML file');
    } catch (error) {
      throw new Error(
        `The folder "${folder}" of ${id} cannot be read: ${messageOf(error)}.`,
      );
    }
    if (!this.parsed.has(texts)) this.parsed.set(texts, entriesOf(texts));
    return (await this.parsed.get(texts)!).map(entry => {
      if (!('file' in entry)) return entry;
      const { name, file } = entry;
      const { service } = writtenStepsOf(file.value)[0].target;
      const place = file.placeOf(file.value.steps ? ['steps', 0] : ['target']);
      return service === id
        ? entry
        : {
            name,
            problem: `${place}: target: it drills ${service}, so it belongs in that service's folder and not in that of ${id}.`,
          };
    });
  }
}
