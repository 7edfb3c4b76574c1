import { InputError } from '@backstage/errors';
import {
  compileChaosMesh,
  CompiledFault,
  compileLitmus,
  ManifestRequest,
  plain,
} from '@faultline/core';
import {
  basicFaultSchema,
  FaultType,
  looksLikeProduction,
  Place,
} from '@faultline/plugin-chaos-common';
import { Document } from 'yaml';
import { Terminal } from '../Terminal';
import {
  kubernetesName,
  ManifestTarget,
  ManifestTargets,
  TargetFlags,
} from './ManifestTargets';

const FAULT_SECONDS = 60;

export interface ManifestFlags extends TargetFlags {
  serviceAccount: string;
  httpPort: number;
}

type Engine = 'litmus' | 'chaos-mesh';

function compile(
  { name, namespace, labels }: ManifestTarget,
  { type, host }: { type: FaultType; host?: string },
  engine: Engine,
  { serviceAccount, httpPort }: ManifestFlags,
): CompiledFault {
  const request: ManifestRequest = {
    // Litmus appends to the name, within a label's 63 characters.
    name: `${kubernetesName(name, 35)}-${type}`,
    namespace,
    pods: { labels, kind: 'Deployment' },
    fault: basicFaultSchema.parse({ type, durationSeconds: FAULT_SECONDS }),
    httpPort,
    dependency: host ? { addresses: [host], hostNames: [host] } : undefined,
  };
  return engine === 'litmus'
    ? compileLitmus(request, { serviceAccount })
    : compileChaosMesh(request);
}

/** The suggested fault or, where the engine has none like it, a pod kill. */
function compileNearest(
  place: Place,
  targets: ManifestTargets,
  engine: Engine,
  flags: ManifestFlags,
): CompiledFault {
  const { suggestedFault: type, suggestedDependency } = place;
  if (!type)
    return { whyNot: 'It has no pods that a fault could be aimed at.' };
  const target = targets.podsOf(place);
  if ('whyNot' in target) return target;
  if (looksLikeProduction(target.namespace))
    return {
      whyNot: `Its namespace ${target.namespace} looks like production. Name a test namespace with --namespace.`,
    };
  const host = suggestedDependency && targets.hostOf(suggestedDependency);
  const suggested = compile(target, { type, host }, engine, flags);
  if ('manifest' in suggested) return suggested;
  const kill = compile(target, { type: 'pod-kill' }, engine, flags);
  if ('whyNot' in kill) return kill;
  const note = `A pod kill stands in for ${type}. ${suggested.whyNot}`;
  return { ...kill, notes: [note, ...kill.notes] };
}

/** One manifest a service, each for one pod and one minute. */
export function formatManifests(
  places: { chosen: Place[]; all: Place[] },
  engine: Engine,
  flags: ManifestFlags,
  terminal: Terminal,
): string {
  if (looksLikeProduction(flags.namespace ?? ''))
    throw new InputError(
      `The namespace ${flags.namespace} looks like production. Name a test namespace.`,
    );
  const names = new Set<string>();
  const targets = new ManifestTargets(places.all, flags);
  const documents = places.chosen.flatMap(place => {
    const compiled = compileNearest(place, targets, engine, flags);
    if ('whyNot' in compiled) {
      terminal.warn([`${place.service} has no manifest. ${compiled.whyNot}`]);
      return [];
    }
    const { metadata } = compiled.manifest;
    if (names.has(metadata.name)) metadata.name += `-${place.rank}`;
    names.add(metadata.name);
    // Kubernetes reads YAML 1.1, in which a bare `on` or `no` is not text.
    const document = new Document(compiled.manifest, { version: '1.1' });
    document.commentBefore = [
      `${place.rank}. ${place.reasoning}`,
      ...compiled.notes,
    ]
      .map(line => ` ${plain(line).replace(/\s/g, ' ')}`)
      .join('\n');
    return document.toString({ directives: false });
  });
  if (documents.length === 0)
    throw new InputError(
      'No manifest could be written. See the warnings above.',
    );
  return documents.join('---\n');
}
