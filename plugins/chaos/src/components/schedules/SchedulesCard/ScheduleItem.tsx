import { Alert, Button, Text } from '@backstage/ui';
import { Schedule } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { formatTime } from '../../../format/formatTime';
import { inPlainWords } from '../../../format/inPlainWords';
import { withFieldLabels } from '../../../format/withFieldLabels';
import { shortName } from '../../../format/words';
import { useAction } from '../../../hooks/useAction';
import { useTranslate } from '../../../translations';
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
  const t = useTranslate();
  const at = outlook ? outlook.firesAt : nextAt;
  if (at)
    return (
      <Pill tone="info">
        {t('schedules.scheduleItem.next', {
          at: formatTime(at, { zone: timeZone, locale: t('common.locale') }),
        })}
      </Pill>
    );
  return (
    <Pill tone="warning">
      {nextAt
        ? t('schedules.scheduleItem.willNotFire')
        : t('schedules.scheduleItem.paused')}
    </Pill>
  );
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
  const t = useTranslate();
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
          {t('schedules.scheduleItem.titleInEnvironment', {
            title,
            environment:
              runs.kind === 'experiment'
                ? runs.experiment.blastRadius.environment
                : runs.environment,
          })}
        </Text>
        <Hint>
          {describeRecurrence(t, recurrence)} ({timeZone}).
          {workingHours &&
            ` ${t('schedules.scheduleItem.workingHours', {
              hours: describeHours(t, workingHours),
            })}`}{' '}
          {t('schedules.scheduleItem.onAuthorityOf', {
            authorisedBy: shortName(schedule.authorisedBy),
          })}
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
                ? t('schedules.scheduleItem.itsSlotOnWill', {
                    nextAt: formatTime(nextAt, {
                      zone: timeZone,
                      locale: t('common.locale'),
                    }),
                  })
                : t('schedules.scheduleItem.noSlotUp', {
                    until: formatTime(outlook.until, {
                      zone: timeZone,
                      locale: t('common.locale'),
                    }),
                  })
            }
            description={inPlainWords(withFieldLabels(t, outlook.skip.message))}
          />
        )}
        {lastFiring && (
          <Wrap>
            <Hint>
              {t('schedules.scheduleItem.lastSlot', {
                at: formatTime(lastFiring.at, {
                  zone: timeZone,
                  locale: t('common.locale'),
                }),
              })}
            </Hint>
            <FiringState firing={lastFiring} />
          </Wrap>
        )}
        <Wrap>
          <Button variant="secondary" onPress={() => setDialog('history')}>
            {t('schedules.scheduleItem.history')}
          </Button>
          {schedule.mayEdit && (
            <>
              <Button variant="secondary" onPress={() => setDialog('edit')}>
                {t('schedules.scheduleItem.edit')}
              </Button>
              <Button
                variant="secondary"
                isPending={toggle.isPending}
                onPress={() => toggle.run()}
              >
                {pause
                  ? t('schedules.scheduleItem.resume')
                  : t('schedules.scheduleItem.pause')}
              </Button>
              <Button variant="secondary" onPress={() => setDialog('delete')}>
                {t('schedules.scheduleItem.delete')}
              </Button>
            </>
          )}
        </Wrap>
        <FailureAlert
          title={t('schedules.scheduleItem.couldNotChangeSchedule')}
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
          title={t('schedules.scheduleItem.deleteName', { name })}
          label={t('schedules.scheduleItem.deleteSchedule')}
          destructive
          perform={api => api.removeSchedule(id)}
          onClose={close}
        >
          <Text>{t('schedules.scheduleItem.itsHistoryGoesWithIt')}</Text>
        </FormDialog>
      )}
    </div>
  );
}
