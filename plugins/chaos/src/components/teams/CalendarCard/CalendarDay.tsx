import { Button, Link, Text } from '@backstage/ui';
import { Calendar, CalendarEntry } from '@faultline/plugin-chaos-common';
import { DateTime } from 'luxon';
import { CSSProperties, useState } from 'react';
import { tintOf, Tone, VERDICT_TONES } from '../../../format/tones';
import { useDrillPath } from '../../../hooks/useBasePath';
import { useTranslate } from '../../../translations';

const ENTRIES_SHOWN = 3;

const chip = (tone: Tone): CSSProperties => ({
  ...tintOf(tone),
  padding: '2px 6px',
  borderRadius: 'var(--bui-radius-2)',
  font: 'var(--bui-font-size-2)/16px var(--bui-font-regular)',
  overflowWrap: 'anywhere',
});
const timeOf = (at: string): string => DateTime.fromISO(at).toFormat('HH:mm');

function Entry({
  entry: { at, name, skip, drill },
}: {
  entry: CalendarEntry;
}): JSX.Element {
  const t = useTranslate();
  const drillPath = useDrillPath();
  const tone = drill?.verdict ? VERDICT_TONES[drill.verdict] : 'info';
  return (
    <div
      style={chip(skip ? 'neutral' : tone)}
      title={skip?.message ?? drill?.title}
    >
      <b>{timeOf(at)}</b> {name}
      {skip && (
        <div>
          {t('teams.calendarDay.skip', { kind: t(`labels.skip.${skip.kind}`) })}
        </div>
      )}
      {drill && (
        <div>
          <Link
            href={drillPath(drill.id)}
            variant="body-small"
            style={{ color: 'inherit' }}
          >
            {t(`labels.state.${drill.verdict ?? 'running'}`)}
          </Link>
        </div>
      )}
    </div>
  );
}

export function CalendarDay({
  day,
  calendar,
}: {
  day: DateTime;
  calendar: Calendar;
}): JSX.Element {
  const t = useTranslate();
  const [showsAll, setShowsAll] = useState(false);
  const [start, end] = [day.toMillis(), day.plus({ days: 1 }).toMillis()];
  const entries = calendar.entries.filter(
    ({ at }) => Date.parse(at) >= start && Date.parse(at) < end,
  );
  const blackouts = calendar.blackouts.filter(
    each => Date.parse(each.start) < end && Date.parse(each.end) > start,
  );
  const isToday = day.hasSame(DateTime.local(), 'day');
  return (
    <li
      aria-current={isToday && 'date'}
      style={{
        display: 'grid',
        alignContent: 'start',
        gap: 4,
        minHeight: 72,
        padding: 6,
        borderRadius: 'var(--bui-radius-3)',
        border: `1px solid var(${isToday ? '--bui-ring' : '--bui-border-1'})`,
      }}
    >
      <Text
        variant="body-small"
        weight={isToday ? 'bold' : 'regular'}
        color={isToday ? 'primary' : 'secondary'}
      >
        {day.setLocale(t('common.locale')).toFormat('ccc d LLL')}
      </Text>
      {blackouts.map(each => (
        <div key={`${each.id} ${each.start}`} style={chip('warning')}>
          {t('teams.calendarDay.blackout', {
            hours: (
              <b>
                {Date.parse(each.start) > start ? timeOf(each.start) : '00:00'}–
                {Date.parse(each.end) < end ? timeOf(each.end) : '24:00'}
              </b>
            ),
            reason: each.reason,
          })}
        </div>
      ))}
      {entries.slice(0, showsAll ? undefined : ENTRIES_SHOWN).map(entry => (
        <Entry key={`${entry.scheduleId} ${entry.at}`} entry={entry} />
      ))}
      {entries.length > ENTRIES_SHOWN && (
        <Button variant="tertiary" onPress={() => setShowsAll(!showsAll)}>
          {showsAll
            ? t('teams.calendarDay.fewer')
            : t('teams.calendarDay.more', {
                number: entries.length - ENTRIES_SHOWN,
              })}
        </Button>
      )}
    </li>
  );
}
