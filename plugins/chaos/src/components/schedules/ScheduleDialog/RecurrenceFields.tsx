import { TextField } from '@backstage/ui';
import { Recurrence, WEEKDAYS } from '@faultline/plugin-chaos-common';
import { ReactNode, useState } from 'react';
import { Translate, useTranslate } from '../../../translations';
import { Segments, Stack, Wrap } from '../../common';
import { DaysField, TimeField } from '../TimeFields';

export const USUAL_RECURRENCE: Recurrence = {
  kind: 'weekly',
  days: ['tue'],
  time: '10:30',
};

function getForms(t: Translate): { id: Recurrence['kind']; label: string }[] {
  return [
    { id: 'weekly', label: t('schedules.recurrenceFields.weekly') },
    { id: 'cron', label: t('schedules.recurrenceFields.cron') },
  ];
}

/** The same times in the other form, where that can say them. */
function converted(recurrence: Recurrence): Recurrence | undefined {
  if (recurrence.kind === 'weekly') {
    const [hour, minute] = recurrence.time.split(':').map(Number);
    return {
      kind: 'cron',
      expression: `${minute ?? 0} ${hour} * * ${recurrence.days.join()}`,
    };
  }
  const [, minute, hour, list] =
    /^(\d\d?) (\d\d?) \* \* (\S+)$/.exec(recurrence.expression.trim()) ?? [];
  const named: readonly string[] =
    list === '*' ? WEEKDAYS : list?.split(',') ?? [];
  const days = WEEKDAYS.filter(day => named.includes(day));
  return list && days.length === named.length
    ? {
        kind: 'weekly',
        days,
        time: `${hour.padStart(2, '0')}:${minute.padStart(2, '0')}`,
      }
    : undefined;
}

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
  const t = useTranslate();
  // What was left in the other form, and what this one was at that moment.
  const [left, setLeft] = useState<{ other: Recurrence; own: Recurrence }>();
  function switchForm(): void {
    const next =
      (left?.own === value ? left.other : converted(value)) ??
      left?.other ??
      USUAL_RECURRENCE;
    setLeft({ other: value, own: next });
    onChange(next);
  }
  return (
    <Stack gap="3">
      <Wrap>
        <Segments
          label={t('schedules.recurrenceFields.form')}
          options={getForms(t)}
          value={value.kind}
          onChange={kind => kind !== value.kind && switchForm()}
        />
      </Wrap>
      {value.kind === 'weekly' && (
        <DaysField
          label={t('schedules.recurrenceFields.days')}
          value={value.days}
          onChange={days => onChange({ ...value, days })}
        />
      )}
      <Wrap gap="3" align="end">
        {value.kind === 'weekly' ? (
          <TimeField
            label={t('schedules.recurrenceFields.time')}
            value={value.time}
            onChange={time => onChange({ ...value, time })}
          />
        ) : (
          <TextField
            label={t('schedules.recurrenceFields.cronExpression')}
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
