import { Button } from '@backstage/ui';
import { ScheduleQuery } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { useQuery, WATCH } from '../../../hooks/useQuery';
import { Empty, Hint, Loaded, Pager, Section } from '../../common';
import { ScheduleDialog } from '../ScheduleDialog';
import { ScheduleItem } from './ScheduleItem';

const PAGE_SIZE = 10;
const WHERE_TO_CREATE =
  'A schedule belongs to a team. To create one, choose its owner on the Schedules tab, or open the Chaos tab of its Group.';

/** The schedules of a team, of a service, or of everybody. */
export function SchedulesCard({
  filter,
}: {
  filter: Pick<ScheduleQuery, 'owner' | 'entityRef'>;
}): JSX.Element {
  const [offset, setOffset] = useState(0);
  const [isCreating, setCreating] = useState(false);
  const query = useQuery(
    'getSchedules',
    [{ ...filter, offset, limit: PAGE_SIZE }],
    { ...WATCH, keepPreviousData: true },
  );
  return (
    <Section
      title="Schedules"
      description="Drills that run by themselves. The teams in reach are told before and after each."
      actions={
        query.data?.owner && (
          <Button
            variant="secondary"
            isDisabled={!!query.data.forbidden}
            onPress={() => setCreating(true)}
          >
            New schedule
          </Button>
        )
      }
    >
      <Loaded query={query} what="the schedules">
        {({ items, total, owner, forbidden, environments }) => (
          <>
            {total === 0 && (
              <Empty title="No schedules">
                {forbidden ??
                  (owner
                    ? 'A weekly run of the riskiest untested experiment is a good first one.'
                    : WHERE_TO_CREATE)}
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
            {!owner && total > 0 && <Hint>{WHERE_TO_CREATE}</Hint>}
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
