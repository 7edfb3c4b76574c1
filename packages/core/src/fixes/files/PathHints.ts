import { Fix, looksLikeProduction } from '@faultline/plugin-chaos-common';
import { isWithin } from './isWithin';

/** The usual names of environments, each with its other spellings. */
const STAGES = [
  ['production', 'prod', 'prd', 'live'],
  ['staging', 'stage', 'stg'],
  ['dev', 'development', 'develop'],
  ['test', 'testing'],
  ['preprod', 'preproduction'],
  ['qa'],
  ['uat'],
  ['sandbox'],
  ['preview'],
  ['local', 'minikube'],
];

export function wordsIn(text: string): string[] {
  return text
    .toLowerCase()
    .replace(/\b(pre|non)[-_]prod/g, '$1prod')
    .split(/[^a-z0-9]+/)
    .filter(Boolean);
}

export function mentions(text: string, name: string): boolean {
  return ` ${wordsIn(text).join(' ')} `.includes(
    ` ${wordsIn(name).join(' ')} `,
  );
}

function stagesIn(text: string): string[] {
  const words = wordsIn(text).map(word => word.replace(/\d+$/, ''));
  return STAGES.filter(names => names.some(name => words.includes(name))).map(
    ([name]) => name,
  );
}

/** A base is there to be shared, if only by overlays in another repository. */
export function isInBase(path: string): boolean {
  return /(^|\/)_?bases?\//i.test(path);
}

/** What the words in a path say of whose it is, and for which environment. */
export class PathHints {
  private readonly stages: string[];

  constructor(readonly workload: Fix['workload'], readonly folder: string) {
    this.stages = stagesIn(
      `${workload.environment} ${this.withoutName(workload.namespace)}`,
    );
  }

  namesWorkload(path: string): boolean {
    const { name, chart = name } = this.workload;
    return mentions(path, name) || mentions(path, chart);
  }

  isInFolder(path: string): boolean {
    return this.folder !== '' && isWithin(this.folder, path);
  }

  /** Without the entity's folder, which its owner chose. */
  belowFolder(path: string): string {
    return this.isInFolder(path) ? path.slice(this.folder.length) : path;
  }

  /** From 0, for a path that does not name the environment, to 3. */
  environmentMatch(path: string): number {
    const { environment, namespace } = this.workload;
    const rest = this.withoutName(path);
    if (mentions(rest, environment)) return 3;
    if (stagesIn(rest).some(stage => this.stages.includes(stage))) return 2;
    return Number(mentions(rest, namespace));
  }

  /** `isInNamespace` says that the files name the workload's namespace. Clusters often share those names. */
  isOtherEnvironment(path: string, isInNamespace = false): boolean {
    const rest = this.withoutName(path);
    const stages = stagesIn(rest);
    if (
      (stages.includes('production') || looksLikeProduction(rest)) &&
      !looksLikeProduction(this.workload.environment)
    )
      return true;
    if (stages.length === 0 || this.environmentMatch(path) > 1) return false;
    return this.stages.length > 0 || !isInNamespace;
  }

  /** Higher for a path that is likelier to be this workload's, here. */
  scoreOf(path: string): number {
    return (
      4 * this.environmentMatch(path) +
      2 * Number(this.isInFolder(path)) +
      Number(this.namesWorkload(path))
    );
  }

  /** Whether a word of a path is explained by the workload or its environment. */
  explains(word: string): boolean {
    const { name, chart, environment, namespace } = this.workload;
    return (
      wordsIn(
        `${name} ${chart} ${environment} ${namespace} ${this.folder}`,
      ).includes(word) ||
      stagesIn(word).some(stage => this.stages.includes(stage))
    );
  }

  /** A service may be called `live-chat`. */
  private withoutName(path: string): string {
    return ` ${wordsIn(path).join(' ')} `.replace(
      new RegExp(` ${wordsIn(this.workload.name).join(' ')}(?= )`, 'g'),
      '',
    );
  }
}
