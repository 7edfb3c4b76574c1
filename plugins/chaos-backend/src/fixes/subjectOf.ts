import { Finding } from '@faultline/plugin-chaos-common';
import { FindingStore } from '../findings/FindingStore';
import { shortHash } from '../findings/shortHash';

/** The same for findings that one request answers. */
export function subjectOf({ id, entityRef, fix }: Finding): string {
  return shortHash(
    JSON.stringify(fix ? [entityRef, fix] : id, (_, value) =>
      value && typeof value === 'object' && !Array.isArray(value)
        ? Object.entries(value)
            .filter(([, each]) => each !== undefined)
            .sort(([a], [b]) => (a < b ? -1 : 1))
        : value,
    ),
  );
}

/** An entity's open and accepted findings with this subject. */
export async function findingsWith(
  store: FindingStore,
  entityRef: string,
  subject: string,
): Promise<Finding[]> {
  return (await store.standing(entityRef)).filter(
    each => subjectOf(each) === subject,
  );
}
