import { Alert, Text } from '@backstage/ui';
import { SchedulePreviewRequest } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import useDebounce from 'react-use/esm/useDebounce';
import { describeFailure } from '../../../api/describeFailure';
import { formatTime } from '../../../format/formatTime';
import { inPlainWords } from '../../../format/inPlainWords';
import { withFieldLabels } from '../../../format/withFieldLabels';
import { shortName } from '../../../format/words';
import { useQuery } from '../../../hooks/useQuery';
import { Hint, Loaded, Stack } from '../../common';

export function NextSlots({
  request,
}: {
  request: SchedulePreviewRequest;
}): JSX.Element {
  const [settled, setSettled] = useState(request);
  useDebounce(() => setSettled(request), 300, [JSON.stringify(request)]);
  const query = useQuery('getSchedulePreview', [settled]);
  const failure = query.error && describeFailure(query.error);
  if (failure?.status === 400)
    return (
      <Text color="danger">
        {inPlainWords(withFieldLabels(failure.message))}
      </Text>
    );
  return (
    <Loaded query={query} what="the next firings">
      {({ slots, teams }) => (
        <Stack gap="2">
          {slots.every(({ skip }) => skip) && (
            <Alert icon status="warning" title="None of these will fire" />
          )}
          <ol
            aria-label="Next firings"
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
                  {formatTime(at, settled.timeZone)}
                </Text>
                {skip && <Hint>Skipped. {skip.message}</Hint>}
              </li>
            ))}
          </ol>
          <Hint>
            In {settled.timeZone}. Team blackouts counted:{' '}
            {teams.map(shortName).join(', ')}.
            {settled.runs.kind !== 'experiment' &&
              ' Those of the other teams in reach count once the experiment is picked.'}
          </Hint>
        </Stack>
      )}
    </Loaded>
  );
}
