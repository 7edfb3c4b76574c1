import { IndexableDocument } from '@backstage/plugin-search-common';
import { chaosTabPath, FindingSummary } from '@faultline/plugin-chaos-common';

/** Every document has every field, because Lunr indexes only those of the first. */
export type FindingDocument = IndexableDocument &
  Record<'service' | 'owner' | 'environment' | 'status', string>;

/** A search engine keeps its old index when it is given nothing, and the last findings to close would stay in it. */
const ALL_CLEAR: FindingDocument = {
  title: 'Chaos findings',
  text: 'No finding is open.',
  location: '/chaos',
  service: '',
  owner: '',
  environment: '',
  status: '',
};

export async function* findingDocuments(
  findings: AsyncIterable<FindingSummary>,
): AsyncGenerator<FindingDocument> {
  let isEmpty = true;
  for await (const finding of findings) {
    const { id, title, entityRef, service, environment, status } = finding;
    isEmpty = false;
    yield {
      title,
      text: [...finding.evidence, ...finding.remedy].join(' '),
      location: `${chaosTabPath(entityRef)}?finding=${id}`,
      service,
      owner: finding.owner ?? '',
      environment,
      status,
    };
  }
  if (isEmpty) yield ALL_CLEAR;
}
