import { ANNOTATIONS, Gap, Service } from '@faultline/plugin-chaos-common';
import { aliasesOf } from './identity/EntityIndex';
import { ServiceDirectory } from './identity/ServiceDirectory';
import { Sighting } from './Sightings';

/** A JSON string is a YAML string, whatever a trace put in it. */
const quoted = JSON.stringify;

function entityNameFor(service: Service): string {
  const words = service.id.split(/[^a-z0-9]+/).filter(Boolean);
  return words.join('-').slice(0, 63).replace(/-$/, '') || 'unnamed';
}

/** Only a peer that sends no spans of its own has a type without having an entity. */
function entityKindFor(service: Service): string {
  return service.type ? 'Resource' : 'Component';
}

function aliasLines(aliases: string[]): string[] {
  return [
    '  annotations:',
    `    ${ANNOTATIONS.aliases}: ${quoted(aliases.join(','))}`,
  ];
}

function newEntityFix(service: Service): Gap['fix'] {
  const name = entityNameFor(service);
  return {
    instruction:
      'Register this entity with its real owner, or add the name to the aliases of the entity that it means',
    yaml: [
      'apiVersion: backstage.io/v1alpha1',
      `kind: ${entityKindFor(service)}`,
      'metadata:',
      `  name: ${quoted(name)}`,
      ...(name === service.id ? [] : aliasLines([service.id])),
      'spec:',
      `  type: ${quoted(service.type ?? 'service')}`,
      ...(service.type ? [] : ['  lifecycle: production']),
      '  owner: unknown',
    ].join('\n'),
  };
}

function unmatchedName(service: Service, similar?: Service): Gap {
  return {
    kind: 'unmatched-name',
    service: service.id,
    message: `No catalog entity is named ${service.id}.`,
    fix: similar
      ? {
          entityRef: similar.entityRef,
          instruction: `If it is ${similar.id}, add to the catalog file of ${similar.entityRef}`,
          yaml: [
            'metadata:',
            ...aliasLines([...aliasesOf(similar), service.id]),
          ].join('\n'),
        }
      : newEntityFix(service),
  };
}

function dependsOnLines(dependency: Service): string {
  const ref =
    dependency.entityRef ??
    `${entityKindFor(dependency).toLowerCase()}:default/${entityNameFor(
      dependency,
    )}`;
  return `spec:\n  dependsOn:\n    - ${ref}`;
}

function undeclaredEdge(from: Service, to: Service): Gap {
  return {
    kind: 'undeclared-edge',
    service: from.id,
    dependency: to.id,
    message: `Traces show that ${from.id} depends on ${to.id}, but the catalog does not say so.`,
    fix: {
      entityRef: from.entityRef,
      instruction: `Add to the catalog file of ${from.entityRef}`,
      yaml: dependsOnLines(to),
    },
  };
}

function unseenEdge(from: Service, to: Service): Gap {
  return {
    kind: 'unseen-edge',
    service: from.id,
    dependency: to.id,
    message: `The catalog says that ${from.id} depends on ${to.id}, but no trace of ${from.id} shows it.`,
    fix: {
      entityRef: from.entityRef,
      instruction: `If it is no longer used, remove this line, or the consumesApis entry that leads to it, from the catalog file of ${from.entityRef}`,
      yaml: dependsOnLines(to),
    },
  };
}

/** Where catalog and traces disagree. An edge counts as unseen only if its dependent is traced. */
export function findGaps(
  directory: ServiceDirectory,
  sightings: Sighting[],
  traced: Set<string>,
): Gap[] {
  const gaps: Gap[] = [];
  for (const service of directory.services.values()) {
    if (!service.entityRef)
      gaps.push(unmatchedName(service, directory.resembling(service.id)));
  }
  for (const { from, to, inCatalog, calls } of sightings) {
    const dependent = directory.services.get(from)!;
    const dependency = directory.services.get(to)!;
    if (!dependent.entityRef) continue;
    if (calls > 0 && !inCatalog)
      gaps.push(undeclaredEdge(dependent, dependency));
    if (calls === 0 && inCatalog && traced.has(from))
      gaps.push(unseenEdge(dependent, dependency));
  }
  return gaps;
}
