import { ExperimentFile } from '@faultline/plugin-chaos-common';
import { YamlFile } from './YamlFile';

const FIELD =
  /^(?:Step (\d+): )?((?:target|fault|steps|workload|hypothesis|blastRadius|runner|replicas|startAfterSeconds)[\w.]*): /;
const SHARED = ['steps', 'workload', 'hypothesis', 'blastRadius'];

/** Puts the file and the line before a refusal that starts with a field of its experiment. */
export function locateProblem(
  file: YamlFile<ExperimentFile>,
  message: string,
): string {
  const [, step = '1', field] = FIELD.exec(message) ?? [];
  if (!field) return `${file.name}: ${message}`;
  const path = field.split('.');
  const isOfStep = file.value.steps && !SHARED.includes(path[0]);
  return `${file.placeOf(
    isOfStep ? ['steps', Number(step) - 1, ...path] : path,
  )}: ${message}`;
}
