import { Button } from '@backstage/ui';
import { ScheduleQuery } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { useQuery, WATCH } from '../../../hooks/useQuery';
import { useTranslate } from '../../../translations';
import { Empty, Hint, Loaded, Pager, Section } from '../../common';
import { ScheduleDialog } from '../ScheduleDialog';
import { ScheduleItem } from './ScheduleItem';

const PAGE_SIZE = 10;

/** The schedules of a team, of a service, or of everybody. */
export function SchedulesCard({
  filter,
}: {
  filter: Pick<ScheduleQuery, 'owner' | 'entityRef'>;
}): JSX.Element {
  const t = useTranslate();
  const [offset, setOffset] = useState(0);
  const [isCreating, setCreating] = useState(false);
  const query = useQuery(
    'getSchedules',
    [{ ...filter, offset, limit: PAGE_SIZE }],
    { ...WATCH, keepPreviousData: true },
  );
  return (
    <Section
      title={t('schedules.schedulesCard.schedules')}
      description={t('schedules.schedulesCard.description')}
      actions={
        query.data?.owner && (
          <Button
            variant="secondary"
            isDisabled={!!query.data.forbidden}
            onPress={() => setCreating(true)}
          >
            {t('schedules.schedulesCard.newSchedule')}
          </Button>
        )
      }
    >
      <Loaded query={query} what={t('schedules.schedulesCard.what')}>
        {({ items, total, owner, forbidden, environments }) => (
          <>
            {total === 0 && (
              <Empty title={t('schedules.schedulesCard.noSchedules')}>
                {forbidden ??
                  (owner
                    ? t('schedules.schedulesCard.weeklyRunOfRiskiest')
                    : t('schedules.schedulesCard.scheduleBelongsToTeam'))}
              </Empty>
            )}
            {items.map(schedule => (
              <ScheduleItem
                key={schedule.id}
                schedule={schedule}
                environments={environments}
                showsTeam={!filter.owner}
              />
            ))}
            <Pager
              offset={offset}
              pageSize={PAGE_SIZE}
              total={total}
              onChange={setOffset}
            />
            {!owner && total > 0 && (
              <Hint>{t('schedules.schedulesCard.scheduleBelongsToTeam')}</Hint>
            )}
            {forbidden && total > 0 && <Hint>{forbidden}</Hint>}
            {isCreating && owner && (
              <ScheduleDialog
                owner={owner}
                entityRef={filter.entityRef}
                environments={environments}
                onClose={() => setCreating(false)}
              />
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}
