import { Select, TextField } from '@backstage/ui';
import {
  BlackoutDefinition,
  BlackoutList,
  WeeklyHours,
} from '@faultline/plugin-chaos-common';
import { DateTime } from 'luxon';
import { useState } from 'react';
import { Translate, useTranslate } from '../../../translations';
import { FormDialog, Hint, Segments, Wrap } from '../../common';
import { HoursFields, TimeField, TimeZoneField } from '../TimeFields';
import { describeScope } from './describeScope';

type Kind = BlackoutDefinition['window']['kind'];

function getKinds(t: Translate): { id: Kind; label: string }[] {
  return [
    { id: 'once', label: t('schedules.blackoutDialog.once') },
    { id: 'weekly', label: t('schedules.blackoutDialog.everyWeek') },
  ];
}

const startOfDay = (days: number): string =>
  DateTime.local().plus({ days }).toFormat("yyyy-MM-dd'T00:00'");

export function BlackoutDialog({
  owner,
  list,
  onClose,
}: {
  owner?: string;
  list: BlackoutList;
  onClose(): void;
}): JSX.Element {
  const t = useTranslate();
  const scopes: BlackoutDefinition['scope'][] = owner
    ? [{ kind: 'team', owner }]
    : [];
  if (list.mayAdminister)
    scopes.push(
      { kind: 'organisation' },
      ...list.environments.map(environment => ({
        kind: 'environment' as const,
        environment,
      })),
    );
  const [scopeIndex, setScopeIndex] = useState(0);
  const [reason, setReason] = useState('');
  const [kind, setKind] = useState<Kind>('once');
  const [start, setStart] = useState(startOfDay(0));
  const [end, setEnd] = useState(startOfDay(1));
  const [hours, setHours] = useState<WeeklyHours>({
    days: ['fri'],
    from: '15:00',
    to: '00:00',
  });
  const [timeZone, setTimeZone] = useState<string>(DateTime.local().zoneName);
  const instant = (time: string): string =>
    DateTime.fromISO(time, { zone: timeZone }).toISO() ?? time;
  const window: BlackoutDefinition['window'] =
    kind === 'once'
      ? { kind, start: instant(start), end: instant(end) }
      : { kind, ...hours, timeZone };

  return (
    <FormDialog
      title={t('schedules.blackoutDialog.newBlackout')}
      label={t('schedules.blackoutDialog.saveBlackout')}
      width={560}
      perform={api =>
        api.createBlackout({ reason, scope: scopes[scopeIndex], window })
      }
      onClose={onClose}
    >
      <TextField
        label={t('schedules.blackoutDialog.reason')}
        placeholder={t('schedules.blackoutDialog.releaseFreeze')}
        isRequired
        maxLength={200}
        value={reason}
        onChange={setReason}
      />
      <Select
        label={t('schedules.blackoutDialog.for')}
        options={scopes.map((scope, index) => ({
          id: String(index),
          label: describeScope(t, scope),
        }))}
        value={String(scopeIndex)}
        onChange={id => setScopeIndex(Number(id))}
      />
      <Wrap gap="3" align="end">
        <Segments
          label={t('schedules.blackoutDialog.howOften')}
          options={getKinds(t)}
          value={kind}
          onChange={setKind}
        />
        <TimeZoneField
          label={t('schedules.blackoutDialog.timeZone')}
          value={timeZone}
          onChange={setTimeZone}
        />
      </Wrap>
      {kind === 'once' ? (
        <Wrap gap="3">
          <TimeField
            label={t('schedules.blackoutDialog.start')}
            withDate
            value={start}
            onChange={setStart}
          />
          <TimeField
            label={t('schedules.blackoutDialog.end')}
            withDate
            value={end}
            onChange={setEnd}
          />
        </Wrap>
      ) : (
        <>
          <HoursFields
            label={t('schedules.blackoutDialog.daysOnWhichItBegins')}
            value={hours}
            onChange={setHours}
          />
          <Hint>{t('schedules.blackoutDialog.ifItEnds')}</Hint>
        </>
      )}
    </FormDialog>
  );
}
