import { Alert, Text } from '@backstage/ui';
import { SchedulePreviewRequest } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import useDebounce from 'react-use/esm/useDebounce';
import { describeFailure, statusOf } from '../../../api/describeFailure';
import { formatTime } from '../../../format/formatTime';
import { inPlainWords } from '../../../format/inPlainWords';
import { withFieldLabels } from '../../../format/withFieldLabels';
import { shortName } from '../../../format/words';
import { useQuery } from '../../../hooks/useQuery';
import { useTranslate } from '../../../translations';
import { Hint, Loaded, Stack } from '../../common';

export function NextSlots({
  request,
}: {
  request: SchedulePreviewRequest;
}): JSX.Element {
  const t = useTranslate();
  const [settled, setSettled] = useState(request);
  useDebounce(() => setSettled(request), 300, [JSON.stringify(request)]);
  const query = useQuery('getSchedulePreview', [settled]);
  const { error } = query;
  if (error && statusOf(error) === 400)
    return (
      <Text color="danger">
        {inPlainWords(withFieldLabels(t, describeFailure(t, error)))}
      </Text>
    );
  return (
    <Loaded query={query} what={t('schedules.nextSlots.what')}>
      {({ slots, teams }) => (
        <Stack gap="2">
          {slots.every(({ skip }) => skip) && (
            <Alert
              icon
              status="warning"
              title={t('schedules.nextSlots.noneOfTheseWillFire')}
            />
          )}
          <ol
            aria-label={t('schedules.nextSlots.nextFirings')}
            style={{
              margin: 0,
              padding: 0,
              listStyle: 'none',
              display: 'grid',
              gap: 6,
            }}
          >
            {slots.map(({ at, skip }) => (
              <li key={at}>
                <Text
                  as="div"
                  style={{ textDecoration: skip && 'line-through' }}
                >
                  {formatTime(at, {
                    zone: settled.timeZone,
                    locale: t('common.locale'),
                  })}
                </Text>
                {skip && (
                  <Hint>
                    {t('schedules.nextSlots.skipped', {
                      message: skip.message,
                    })}
                  </Hint>
                )}
              </li>
            ))}
          </ol>
          <Hint>
            {t('schedules.nextSlots.inTeamBlackoutsCounted', {
              timeZone: settled.timeZone,
              teams: teams.map(shortName).join(', '),
            })}
            {settled.runs.kind !== 'experiment' &&
              ` ${t('schedules.nextSlots.thoseOfOtherTeams')}`}
          </Hint>
        </Stack>
      )}
    </Loaded>
  );
}
