import { Select, TextField } from '@backstage/ui';
import {
  BlackoutDefinition,
  BlackoutList,
  WeeklyHours,
} from '@faultline/plugin-chaos-common';
import { DateTime } from 'luxon';
import { useState } from 'react';
import { FormDialog, Hint, Segments, Wrap } from '../../common';
import { HoursFields, TimeField, TimeZoneField } from '../TimeFields';
import { describeScope } from './describeScope';

type Kind = BlackoutDefinition['window']['kind'];

const KINDS: { id: Kind; label: string }[] = [
  { id: 'once', label: 'Once' },
  { id: 'weekly', label: 'Every week' },
];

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
      title="New blackout"
      label="Save blackout"
      width={560}
      perform={api =>
        api.createBlackout({ reason, scope: scopes[scopeIndex], window })
      }
      onClose={onClose}
    >
      <TextField
        label="Reason"
        placeholder="Release freeze"
        isRequired
        maxLength={200}
        value={reason}
        onChange={setReason}
      />
      <Select
        label="For"
        options={scopes.map((scope, index) => ({
          id: String(index),
          label: describeScope(scope),
        }))}
        value={String(scopeIndex)}
        onChange={id => setScopeIndex(Number(id))}
      />
      <Wrap gap="3" align="end">
        <Segments
          label="How often"
          options={KINDS}
          value={kind}
          onChange={setKind}
        />
        <TimeZoneField
          label="Time zone"
          value={timeZone}
          onChange={setTimeZone}
        />
      </Wrap>
      {kind === 'once' ? (
        <Wrap gap="3">
          <TimeField label="Start" withDate value={start} onChange={setStart} />
          <TimeField label="End" withDate value={end} onChange={setEnd} />
        </Wrap>
      ) : (
        <>
          <HoursFields
            label="Days on which it begins"
            value={hours}
            onChange={setHours}
          />
          <Hint>
            If it ends at or before the time at which it begins, it runs over
            midnight.
          </Hint>
        </>
      )}
    </FormDialog>
  );
}
