import {
  ANNOTATIONS,
  KUBERNETES_ANNOTATIONS,
} from '@faultline/plugin-chaos-common';
import leven from 'leven';

const RELATIONS = ['dependsOn', 'dependencyOf', 'providesApis', 'consumesApis'];
/** What people write for a relation, too far from its name to be a slip. */
const SYNONYMS = new Map([
  ['dependencies', 'dependsOn'],
  ['depends', 'dependsOn'],
  ['consumes', 'consumesApis'],
  ['provides', 'providesApis'],
]);

/** The word that was probably meant, unless it is one of the words. */
export function probablyMeant(
  word: string,
  words: string[],
): string | undefined {
  if (words.includes(word)) return undefined;
  return words.find(
    each =>
      leven(each.toLowerCase(), word.toLowerCase()) <=
      (each.length > 6 ? 2 : 1),
  );
}

function slipsIn(part: unknown, prefix: string, known: string[]): string[] {
  return Object.keys(part ?? {}).flatMap(key => {
    if (known.includes(key)) return [];
    const relation = RELATIONS.includes(key)
      ? key
      : probablyMeant(key, RELATIONS) ??
        (prefix === 'spec.' && SYNONYMS.get(key));
    const other = probablyMeant(key, known);
    const meant = relation ? `spec.${relation}` : other && prefix + other;
    return meant ? `${prefix}${key} is not read. Write ${meant}` : [];
  });
}

/** The fields of an entity that Backstage accepts and ignores, though they look meant for the topology. A clause each. */
export function misspeltFields(entity: {
  metadata?: { annotations?: unknown };
  spec?: unknown;
}): string[] {
  return [
    ...slipsIn(entity, '', ['spec']),
    ...slipsIn(entity.metadata, 'metadata.', ['namespace', 'annotations']),
    ...slipsIn(entity.metadata?.annotations, '', [
      ...Object.values(ANNOTATIONS),
      ...Object.values(KUBERNETES_ANNOTATIONS),
    ]),
    ...slipsIn(entity.spec, 'spec.', [...RELATIONS, 'owner', 'system']),
  ];
}
