import { Button, Text } from '@backstage/ui';
import { SourceStatus } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { countOf, toLabel } from '../../../format/words';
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
import { KIND_LABELS } from '../kinds';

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
  return (
    <Stack gap="1">
      <Text>{summary}</Text>
      {error && (
        <Hint>
          The last read failed
          {state === 'stale' && ', so earlier data is in use'}: {error}
        </Hint>
      )}
      {warnings.length > 0 && (
        <Fold title={countOf(warnings.length, 'warning')}>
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
  const [removing, setRemoving] = useState<SourceStatus>();
  const isRemovable = (source: SourceStatus): boolean =>
    mayRemove && source.type === 'upload';
  const columns: DataColumn<SourceStatus>[] = [
    {
      title: 'Source',
      width: '24%',
      isRowHeader: true,
      cell: ({ name, kind, type }) => (
        <>
          <strong>{name}</strong>
          <Hint>
            {KIND_LABELS[kind]}
            {type !== kind && ` · ${type}`}
          </Hint>
        </>
      ),
    },
    {
      title: 'State',
      width: 110,
      cell: ({ state }) => (
        <Pill tone={STATE_TONES[state]}>{toLabel(state)}</Pill>
      ),
    },
    {
      title: 'Read',
      width: 150,
      cell: ({ readAt }) => (readAt ? <Timestamp at={readAt} /> : 'never'),
    },
    { title: 'Contents', cell: source => <Contents source={source} /> },
  ];
  if (sources.some(isRemovable)) {
    columns.push({
      title: 'Action',
      width: 110,
      cell: source =>
        isRemovable(source) && (
          <Button
            variant="secondary"
            aria-label={`Remove ${source.name}`}
            onPress={() => setRemoving(source)}
          >
            Remove
          </Button>
        ),
    });
  }
  return (
    <>
      <DataTable
        label="Sources"
        columns={columns}
        items={sources}
        keyOf={({ kind, type, name }) => `${kind}/${type}/${name}`}
        minWidth={760}
      />
      {removing && (
        <FormDialog
          title={`Remove ${removing.name}?`}
          label="Remove file"
          destructive
          perform={api => api.removeUpload(removing.kind, removing.name)}
          onClose={() => setRemoving(undefined)}
        >
          <Text>
            The ranking will no longer use it. Faultline keeps no copy, so only
            a new upload brings it back.
          </Text>
        </FormDialog>
      )}
    </>
  );
}
