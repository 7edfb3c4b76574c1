import { Button, Text } from '@backstage/ui';
import { SourceStatus } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { useTranslate } from '../../../translations';
import {
  DataColumn,
  DataTable,
  Fold,
  FormDialog,
  Hint,
  Pill,
  Sentences,
  Stack,
  Timestamp,
} from '../../common';

const STATE_TONES = {
  pending: 'neutral',
  fresh: 'success',
  stale: 'warning',
  failed: 'danger',
} as const;

function Contents({
  source: { state, summary, error, warnings },
}: {
  source: SourceStatus;
}): JSX.Element {
  const t = useTranslate();
  return (
    <Stack gap="1">
      <Text>{summary}</Text>
      {error && (
        <Hint>
          {state === 'stale'
            ? t('topology.sourceTable.lastReadFailed', { error })
            : t('topology.sourceTable.lastReadFailedError', { error })}
        </Hint>
      )}
      {warnings.length > 0 && (
        <Fold title={t('common.counts.warning', { count: warnings.length })}>
          <Sentences isSmall items={warnings} />
        </Fold>
      )}
    </Stack>
  );
}

export function SourceTable({
  sources,
  mayRemove,
}: {
  sources: SourceStatus[];
  mayRemove: boolean;
}): JSX.Element {
  const t = useTranslate();
  const [removing, setRemoving] = useState<SourceStatus>();
  const isRemovable = (source: SourceStatus): boolean =>
    mayRemove && source.type === 'upload';
  const columns: DataColumn<SourceStatus>[] = [
    {
      title: t('topology.sourceTable.source'),
      width: '24%',
      isRowHeader: true,
      cell: ({ name, kind, type }) => (
        <>
          <strong>{name}</strong>
          <Hint>
            {t(`labels.sourceKind.${kind}`)}
            {type !== kind && ` · ${type}`}
          </Hint>
        </>
      ),
    },
    {
      title: t('topology.sourceTable.state'),
      width: 110,
      cell: ({ state }) => (
        <Pill tone={STATE_TONES[state]}>
          {t(`labels.sourceState.${state}`)}
        </Pill>
      ),
    },
    {
      title: t('topology.sourceTable.read'),
      width: 150,
      cell: ({ readAt }) =>
        readAt ? <Timestamp at={readAt} /> : t('topology.sourceTable.never'),
    },
    {
      title: t('topology.sourceTable.contents'),
      cell: source => <Contents source={source} />,
    },
  ];
  if (sources.some(isRemovable)) {
    columns.push({
      title: t('topology.sourceTable.action'),
      width: 110,
      cell: source =>
        isRemovable(source) && (
          <Button
            variant="secondary"
            aria-label={t('topology.sourceTable.remove', { name: source.name })}
            onPress={() => setRemoving(source)}
          >
            {t('topology.sourceTable.removeText')}
          </Button>
        ),
    });
  }
  return (
    <>
      <DataTable
        label={t('topology.sourceTable.sources')}
        columns={columns}
        items={sources}
        keyOf={({ kind, type, name }) => `${kind}/${type}/${name}`}
        minWidth={760}
      />
      {removing && (
        <FormDialog
          title={t('topology.sourceTable.removeName', { name: removing.name })}
          label={t('topology.sourceTable.removeFile')}
          destructive
          perform={api => api.removeUpload(removing.kind, removing.name)}
          onClose={() => setRemoving(undefined)}
        >
          <Text>{t('topology.sourceTable.rankingWillNoLonger')}</Text>
        </FormDialog>
      )}
    </>
  );
}
