import { TextField } from '@backstage/ui';
import { Recurrence } from '@faultline/plugin-chaos-common';
import { ReactNode } from 'react';
import { Segments, Stack, Wrap } from '../../common';
import { DaysField, TimeField } from '../TimeFields';

export const RECURRENCES: Record<Recurrence['kind'], Recurrence> = {
  weekly: { kind: 'weekly', days: ['tue'], time: '10:30' },
  cron: { kind: 'cron', expression: '30 10 * * tue' },
};

const FORMS: { id: Recurrence['kind']; label: string }[] = [
  { id: 'weekly', label: 'Weekly' },
  { id: 'cron', label: 'Cron' },
];

/** The children stand beside the time. */
export function RecurrenceFields({
  value,
  onChange,
  children,
}: {
  value: Recurrence;
  onChange(value: Recurrence): void;
  children: ReactNode;
}): JSX.Element {
  return (
    <Stack gap="3">
      <Wrap>
        <Segments
          label="Form"
          options={FORMS}
          value={value.kind}
          onChange={kind => onChange(RECURRENCES[kind])}
        />
      </Wrap>
      {value.kind === 'weekly' && (
        <DaysField
          label="Days"
          value={value.days}
          onChange={days => onChange({ ...value, days })}
        />
      )}
      <Wrap gap="3" align="end">
        {value.kind === 'weekly' ? (
          <TimeField
            label="Time"
            value={value.time}
            onChange={time => onChange({ ...value, time })}
          />
        ) : (
          <TextField
            label="Cron expression"
            isRequired
            value={value.expression}
            onChange={expression => onChange({ ...value, expression })}
            style={{ flex: '0 0 220px' }}
          />
        )}
        {children}
      </Wrap>
    </Stack>
  );
}
