import { Button, Flex } from '@backstage/ui';
import { WorkloadRequest } from '@faultline/plugin-chaos-common';
import { DataTable, Hint } from '../../common';

function nameOf({ method, path, script }: WorkloadRequest): string {
  return script ? `The k6 script ${script}` : `${method} ${path}`;
}

function detailsOf({ journey, headerSet, take = {}, expectedBody }: WorkloadRequest): string {
  return [
    journey && `journey ${journey}`,
    headerSet && `as ${headerSet}`,
    ...Object.keys(take).map(name => `takes ${name}`),
    expectedBody && 'checks the body',
  ]
    .filter(Boolean)
    .join(' · ');
}

export function RequestTable({
  requests,
  onEdit,
  onRemove,
}: {
  requests: WorkloadRequest[];
  onEdit(index: number): void;
  onRemove(index: number): void;
}): JSX.Element {
  const total = requests.reduce((sum, { weight }) => sum + weight, 0);
  return (
    <DataTable
      label="Requests"
      items={requests.map((request, index) => ({ request, index }))}
      keyOf={({ index }) => String(index)}
      columns={[
        {
          title: 'Request',
          isRowHeader: true,
          cell: ({ request }) => (
            <>
              {nameOf(request)}
              <Hint>{detailsOf(request)}</Hint>
            </>
          ),
        },
        { title: 'Service', width: 180, cell: ({ request }) => request.service },
        {
          title: 'Share',
          width: 80,
          cell: ({ request }) => `${Number(((100 * request.weight) / total).toPrecision(2))}%`,
        },
        {
          title: 'Change',
          width: 170,
          cell: ({ request, index }) => (
            <Flex gap="1">
              {!request.script && (
                <Button variant="tertiary" aria-label={`Edit ${nameOf(request)}`} onPress={() => onEdit(index)}>
                  Edit
                </Button>
              )}
              <Button variant="tertiary" aria-label={`Remove ${nameOf(request)}`} onPress={() => onRemove(index)}>
                Remove
              </Button>
            </Flex>
          ),
        },
      ]}
    />
  );
}
