import { InputError } from '@backstage/errors';
import {
  compileChaosMesh,
  CompiledFault,
  compileLitmus,
  ManifestRequest,
} from '@faultline/core';
import {
  basicFaultSchema,
  looksLikeProduction,
  Place,
} from '@faultline/plugin-chaos-common';
import { Document } from 'yaml';
import { plain, Terminal } from '../Terminal';

const FAULT_SECONDS = 60;

export interface ManifestFlags {
  namespace: string;
  label: string;
  serviceAccount: string;
  httpPort: number;
}

type Engine = 'litmus' | 'chaos-mesh';

function kubernetesName(text: string, length = 63): string {
  return text
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, length)
    .replace(/^-|-$/g, '');
}

function compile(
  { service, suggestedFault: type, suggestedDependency }: Place,
  engine: Engine,
  { namespace, label, serviceAccount, httpPort }: ManifestFlags,
): CompiledFault {
  const host = suggestedDependency?.includes('.')
    ? suggestedDependency
    : suggestedDependency &&
      `${kubernetesName(suggestedDependency)}.${namespace}.svc.cluster.local`;
  const request: ManifestRequest = {
    // Litmus appends to the name, within a label's 63 characters.
    name: `${kubernetesName(service, 35)}-${type}`,
    namespace,
    pods: { labels: { [label]: service }, kind: 'Deployment' },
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
  engine: Engine,
  flags: ManifestFlags,
): CompiledFault {
  if (place.type === 'external')
    return { whyNot: 'It runs outside the cluster.' };
  const suggested = compile(place, engine, flags);
  if ('manifest' in suggested) return suggested;
  const kill = compile(
    { ...place, suggestedFault: 'pod-kill', suggestedDependency: undefined },
    engine,
    flags,
  );
  if ('whyNot' in kill) return kill;
  const note = `A pod kill stands in for ${place.suggestedFault}. ${suggested.whyNot}`;
  return { ...kill, notes: [note, ...kill.notes] };
}

/** One manifest a service, each for one pod and one minute. */
export function formatManifests(
  places: Place[],
  engine: Engine,
  flags: ManifestFlags,
  terminal: Terminal,
): string {
  if (looksLikeProduction(flags.namespace))
    throw new InputError(
      `The namespace ${flags.namespace} looks like production. Name a test namespace.`,
    );
  const names = new Set<string>();
  const documents = places.flatMap(place => {
    const compiled = compileNearest(place, engine, flags);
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
