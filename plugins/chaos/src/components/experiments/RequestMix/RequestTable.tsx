import { Button, Flex } from '@backstage/ui';
import { WorkloadRequest } from '@faultline/plugin-chaos-common';
import { Translate, useTranslate } from '../../../translations';
import { DataTable, Hint } from '../../common';

function nameOf(
  t: Translate,
  { method, path, script }: WorkloadRequest,
): string {
  return script
    ? t('experiments.requestTable.k6Script', { script })
    : `${method} ${path}`;
}

function detailsOf(
  t: Translate,
  { journey, headerSet, take = {}, expectedBody }: WorkloadRequest,
): string {
  return [
    journey && t('experiments.requestTable.journey', { journey }),
    headerSet && t('experiments.requestTable.asHeaderSet', { headerSet }),
    ...Object.keys(take).map(name =>
      t('experiments.requestTable.takes', { name }),
    ),
    expectedBody && t('experiments.requestTable.checksBody'),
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
  const t = useTranslate();
  const total = requests.reduce((sum, { weight }) => sum + weight, 0);
  return (
    <DataTable
      label={t('experiments.requestTable.requests')}
      items={requests.map((request, index) => ({ request, index }))}
      keyOf={({ index }) => String(index)}
      columns={[
        {
          title: t('experiments.requestTable.request'),
          isRowHeader: true,
          cell: ({ request }) => (
            <>
              {nameOf(t, request)}
              <Hint>{detailsOf(t, request)}</Hint>
            </>
          ),
        },
        {
          title: t('experiments.requestTable.service'),
          width: 180,
          cell: ({ request }) => request.service,
        },
        {
          title: t('experiments.requestTable.share'),
          width: 80,
          cell: ({ request }) =>
            `${Number(((100 * request.weight) / total).toPrecision(2))}%`,
        },
        {
          title: t('experiments.requestTable.change'),
          width: 170,
          cell: ({ request, index }) => (
            <Flex gap="1">
              {!request.script && (
                <Button
                  variant="tertiary"
                  aria-label={t('experiments.requestTable.edit', {
                    request: nameOf(t, request),
                  })}
                  onPress={() => onEdit(index)}
                >
                  {t('experiments.requestTable.editText')}
                </Button>
              )}
              <Button
                variant="tertiary"
                aria-label={t('experiments.requestTable.remove', {
                  request: nameOf(t, request),
                })}
                onPress={() => onRemove(index)}
              >
                {t('experiments.requestTable.removeText')}
              </Button>
            </Flex>
          ),
        },
      ]}
    />
  );
}
