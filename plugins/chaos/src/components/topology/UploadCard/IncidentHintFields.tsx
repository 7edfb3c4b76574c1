import { Select, TextField } from '@backstage/ui';
import { IncidentHints } from '@faultline/plugin-chaos-common';
import { Translate, useTranslate } from '../../../translations';
import { Wrap } from '../../common';

const UNSAID = 'unsaid';

function getDateOrders(t: Translate): { id: string; label: string }[] {
  return [
    { id: UNSAID, label: t('topology.incidentHintFields.asFileShows') },
    { id: 'day-first', label: t('topology.incidentHintFields.dayFirst') },
    { id: 'month-first', label: t('topology.incidentHintFields.monthFirst') },
  ];
}

export function IncidentHintFields({
  hints,
  onChange,
}: {
  hints: IncidentHints;
  onChange(hints: IncidentHints): void;
}): JSX.Element {
  const t = useTranslate();
  return (
    <Wrap gap="3">
      <Select
        label={t('topology.incidentHintFields.dateOrder')}
        options={getDateOrders(t)}
        value={hints.dateOrder ?? UNSAID}
        onChange={id =>
          onChange({
            ...hints,
            dateOrder:
              id === UNSAID ? undefined : (id as IncidentHints['dateOrder']),
          })
        }
        style={{ flex: '0 0 220px' }}
      />
      <TextField
        label={t('topology.incidentHintFields.timeZone')}
        placeholder={t('topology.incidentHintFields.placeholder')}
        value={hints.timeZone ?? ''}
        onChange={text =>
          onChange({ ...hints, timeZone: text.trim() || undefined })
        }
        style={{ flex: '0 0 260px' }}
      />
      <TextField
        label={t('topology.incidentHintFields.columnsWithOtherNames')}
        placeholder={t('topology.incidentHintFields.columnsExample')}
        value={hints.columns ?? ''}
        onChange={text => onChange({ ...hints, columns: text || undefined })}
        style={{ flex: '0 0 260px' }}
      />
      <TextField
        label={t('topology.incidentHintFields.severitiesOfYourOwn')}
        placeholder={t('topology.incidentHintFields.severitiesExample')}
        value={hints.severities ?? ''}
        onChange={text => onChange({ ...hints, severities: text || undefined })}
        style={{ flex: '0 0 260px' }}
      />
    </Wrap>
  );
}
