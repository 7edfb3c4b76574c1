import { Alert, Button, Text } from '@backstage/ui';
import { Schedule } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { formatTime } from '../../../format/formatTime';
import { inPlainWords } from '../../../format/inPlainWords';
import { withFieldLabels } from '../../../format/withFieldLabels';
import { shortName } from '../../../format/words';
import { useAction } from '../../../hooks/useAction';
import {
  FailureAlert,
  FormDialog,
  Hint,
  Pill,
  Prose,
  ServiceLink,
  Stack,
  Wrap,
} from '../../common';
import { describeHours, describeRecurrence } from '../describeTimes';
import { FiringsDialog } from '../FiringsDialog';
import { FiringState } from '../FiringState';
import { ScheduleDialog } from '../ScheduleDialog';

function NextFiring({
  schedule: { nextAt, outlook, timeZone },
}: {
  schedule: Schedule;
}): JSX.Element {
  const at = outlook ? outlook.firesAt : nextAt;
  if (at) return <Pill tone="info">Next: {formatTime(at, timeZone)}</Pill>;
  return <Pill tone="warning">{nextAt ? 'Will not fire' : 'Paused'}</Pill>;
}

export function ScheduleItem({
  schedule,
  environments,
  showsTeam,
}: {
  schedule: Schedule;
  environments: string[];
  showsTeam: boolean;
}): JSX.Element {
  const {
    id,
    name,
    owner,
    title,
    runs,
    recurrence,
    timeZone,
    workingHours,
    pause,
    nextAt,
    outlook,
    lastFiring,
  } = schedule;
  const [dialog, setDialog] = useState<'edit' | 'history' | 'delete'>();
  const close = (): void => setDialog(undefined);
  const toggle = useAction(api =>
    pause ? api.resumeSchedule(id) : api.pauseSchedule(id),
  );
  return (
    <div
      role="group"
      aria-label={name}
      style={{
        borderTop: '1px solid var(--bui-border-1)',
        paddingTop: 'var(--bui-space-3)',
      }}
    >
      <Stack gap="2">
        <Wrap>
          <Text as="h3" weight="bold" style={{ overflowWrap: 'anywhere' }}>
            {name}
          </Text>
          <NextFiring schedule={schedule} />
          {showsTeam && (
            <ServiceLink service={shortName(owner)} entityRef={owner} />
          )}
        </Wrap>
        <Text>
          {title}, in{' '}
          {runs.kind === 'experiment'
            ? runs.experiment.blastRadius.environment
            : runs.environment}
        </Text>
        <Hint>
          {describeRecurrence(recurrence)} ({timeZone}).
          {workingHours && ` Working hours: ${describeHours(workingHours)}.`} On
          the authority of {shortName(schedule.authorisedBy)}.
        </Hint>
        {pause && (
          <Text>
            <Prose>{pause.message}</Prose>
          </Text>
        )}
        {outlook && nextAt && (
          <Alert
            icon
            status="warning"
            title={
              outlook.firesAt
                ? `Its slot on ${formatTime(nextAt, timeZone)} will be skipped`
                : `No slot up to ${formatTime(
                    outlook.until,
                    timeZone,
                  )} will fire`
            }
            description={inPlainWords(withFieldLabels(outlook.skip.message))}
          />
        )}
        {lastFiring && (
          <Wrap>
            <Hint>Last slot, {formatTime(lastFiring.at, timeZone)}:</Hint>
            <FiringState firing={lastFiring} />
          </Wrap>
        )}
        <Wrap>
          <Button variant="secondary" onPress={() => setDialog('history')}>
            History
          </Button>
          {schedule.mayEdit && (
            <>
              <Button variant="secondary" onPress={() => setDialog('edit')}>
                Edit
              </Button>
              <Button
                variant="secondary"
                isPending={toggle.isPending}
                onPress={() => toggle.run()}
              >
                {pause ? 'Resume' : 'Pause'}
              </Button>
              <Button variant="secondary" onPress={() => setDialog('delete')}>
                Delete
              </Button>
            </>
          )}
        </Wrap>
        <FailureAlert
          title="Could not change the schedule"
          error={toggle.error}
        />
      </Stack>
      {dialog === 'edit' && (
        <ScheduleDialog
          owner={owner}
          schedule={schedule}
          environments={environments}
          onClose={close}
        />
      )}
      {dialog === 'history' && (
        <FiringsDialog schedule={schedule} onClose={close} />
      )}
      {dialog === 'delete' && (
        <FormDialog
          title={`Delete ${name}?`}
          label="Delete schedule"
          destructive
          perform={api => api.removeSchedule(id)}
          onClose={close}
        >
          <Text>
            Its history goes with it. The reports of its drills stay, and a
            drill that has started runs on.
          </Text>
        </FormDialog>
      )}
    </div>
  );
}
