import { Select, TextField } from '@backstage/ui';
import { IncidentHints } from '@faultline/plugin-chaos-common';
import { Wrap } from '../../common';

const UNSAID = 'unsaid';

const DATE_ORDERS = [
  { id: UNSAID, label: 'As the file shows' },
  { id: 'day-first', label: 'Day first: 31/12' },
  { id: 'month-first', label: 'Month first: 12/31' },
];

export function IncidentHintFields({
  hints,
  onChange,
}: {
  hints: IncidentHints;
  onChange(hints: IncidentHints): void;
}): JSX.Element {
  return (
    <Wrap gap="3">
      <Select
        label="Date order"
        options={DATE_ORDERS}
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
        label="Time zone, where the file names none"
        placeholder="UTC, or such as Europe/Berlin"
        value={hints.timeZone ?? ''}
        onChange={text =>
          onChange({ ...hints, timeZone: text.trim() || undefined })
        }
        style={{ flex: '0 0 260px' }}
      />
      <TextField
        label="Columns with other names"
        placeholder="service=Team, timestamp=Began"
        value={hints.columns ?? ''}
        onChange={text => onChange({ ...hints, columns: text || undefined })}
        style={{ flex: '0 0 260px' }}
      />
      <TextField
        label="Severities of your own"
        placeholder="Red=critical, Amber=medium"
        value={hints.severities ?? ''}
        onChange={text => onChange({ ...hints, severities: text || undefined })}
        style={{ flex: '0 0 260px' }}
      />
    </Wrap>
  );
}
