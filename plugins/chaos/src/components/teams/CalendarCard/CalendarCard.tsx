import { Button } from '@backstage/ui';
import { DateTime } from 'luxon';
import { useState } from 'react';
import { useQuery, WATCH } from '../../../hooks/useQuery';
import { useTranslate } from '../../../translations';
import { Hint, Loaded, Section } from '../../common';
import { CalendarDay } from './CalendarDay';

const DAYS = 14;

/** Two weeks of a team's scheduled drills and blackouts, in the reader's time zone. */
export function CalendarCard({ owner }: { owner: string }): JSX.Element {
  const t = useTranslate();
  const [weeks, setWeeks] = useState(0);
  const monday = DateTime.local().startOf('week').plus({ weeks });
  // A day more, since a fortnight with a clock change is an hour longer.
  const query = useQuery(
    'getCalendar',
    [{ owner, from: monday.toISO(), days: DAYS + 1 }],
    { ...WATCH, keepPreviousData: true },
  );
  return (
    <Section
      title={t('teams.calendarCard.calendar')}
      description={t('teams.calendarCard.description', {
        zoneName: monday.zoneName,
      })}
      actions={[
        { label: t('teams.calendarCard.earlier'), target: weeks - 2 },
        { label: t('teams.calendarCard.today'), target: 0 },
        { label: t('teams.calendarCard.later'), target: weeks + 2 },
      ].map(({ label, target }) => (
        <Button key={label} variant="tertiary" onPress={() => setWeeks(target)}>
          {label}
        </Button>
      ))}
    >
      <Loaded query={query} what={t('teams.calendarCard.what')}>
        {calendar => (
          <>
            <ol
              style={{
                display: 'grid',
                gridTemplateColumns: 'repeat(7, minmax(96px, 1fr))',
                gap: 6,
                margin: 0,
                padding: 0,
                listStyle: 'none',
                overflowX: 'auto',
              }}
            >
              {[...Array(DAYS).keys()].map(days => (
                <CalendarDay
                  key={days}
                  day={monday.plus({ days })}
                  calendar={calendar}
                />
              ))}
            </ol>
            {calendar.truncated.length > 0 && (
              <Hint>
                {t('teams.calendarCard.onlyNearestSlots', {
                  truncated: calendar.truncated.join(', '),
                })}
              </Hint>
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}
