import { Select, TextField } from '@backstage/ui';
import { Weekday, WEEKDAYS, WeeklyHours } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { useTranslate } from '../../../translations';
import { Stack, Ticks, Wrap } from '../../common';
import { findTimeZones } from './findTimeZones';

const MAX_ZONES = 50;

interface FieldProps<T> {
  label: string;
  value: T;
  onChange(value: T): void;
}

/** The browser's own picker. */
export function TimeField({
  withDate,
  ...props
}: FieldProps<string> & { withDate?: boolean }): JSX.Element {
  const type = withDate ? 'datetime-local' : 'time';
  return (
    <TextField
      {...props}
      type={type as 'text'}
      isRequired
      style={{ flex: `0 0 ${withDate ? 240 : 140}px` }}
    />
  );
}

export function DaysField(props: FieldProps<Weekday[]>): JSX.Element {
  const t = useTranslate();
  return (
    <Ticks
      {...props}
      options={WEEKDAYS}
      labelOf={day => t(`labels.weekday.${day}`)}
      columnWidth={64}
    />
  );
}

export function HoursFields({
  label,
  value,
  onChange,
}: FieldProps<WeeklyHours>): JSX.Element {
  const t = useTranslate();
  return (
    <Stack gap="3">
      <DaysField
        label={label}
        value={value.days}
        onChange={days => onChange({ ...value, days })}
      />
      <Wrap gap="3">
        <TimeField
          label={t('schedules.timeFields.from')}
          value={value.from}
          onChange={from => onChange({ ...value, from })}
        />
        <TimeField
          label={t('schedules.timeFields.to')}
          value={value.to}
          onChange={to => onChange({ ...value, to })}
        />
      </Wrap>
    </Stack>
  );
}

export function TimeZoneField({
  label,
  value,
  onChange,
}: FieldProps<string>): JSX.Element {
  const [typed, setTyped] = useState('');
  const zones = findTimeZones(typed);
  return (
    <Select
      label={label}
      options={[...new Set([value, ...zones.slice(0, MAX_ZONES)])].map(id => ({
        id,
        label: id,
      }))}
      search={{ mode: 'server', inputValue: typed, onInputChange: setTyped }}
      value={value}
      onChange={id => onChange(String(id))}
      style={{ flex: '0 0 220px' }}
    />
  );
}
