import { Checkbox, Grid, TextField } from '@backstage/ui';
import {
  Recurrence,
  Schedule,
  ScheduleDefinition,
} from '@faultline/plugin-chaos-common';
import { DateTime } from 'luxon';
import { useState } from 'react';
import { ChaosApi } from '../../../api/ChaosApi';
import { shortName } from '../../../format/words';
import { useTranslate } from '../../../translations';
import { FormDialog, Hint, Stack, Topic } from '../../common';
import { MONDAY_TO_FRIDAY } from '../describeTimes';
import { HoursFields, TimeZoneField } from '../TimeFields';
import { NextSlots } from './NextSlots';
import { RecurrenceFields, USUAL_RECURRENCE } from './RecurrenceFields';
import { RunsFields } from './RunsFields';

const OFFICE_HOURS = { days: MONDAY_TO_FRIDAY, from: '09:00', to: '17:00' };

/** Creates a schedule, for a team or one of its services, or edits one. */
export function ScheduleDialog(props: {
  owner: string;
  entityRef?: string;
  schedule?: Schedule;
  environments: string[];
  onClose(): void;
}): JSX.Element {
  const t = useTranslate();
  const { owner, environments } = props;
  // As it was read: if somebody else saves meanwhile, the backend refuses this one.
  const [saved] = useState(props.schedule);
  const [name, setName] = useState(saved?.name ?? '');
  const [runs, setRuns] = useState<ScheduleDefinition['runs'] | undefined>(
    saved?.runs ??
      (props.entityRef
        ? undefined
        : { kind: 'riskiest-untested', environment: environments[0] }),
  );
  const [recurrence, setRecurrence] = useState<Recurrence>(
    saved?.recurrence ?? USUAL_RECURRENCE,
  );
  const [timeZone, setTimeZone] = useState(
    saved?.timeZone ?? DateTime.local().zoneName,
  );
  const [workingHours, setWorkingHours] = useState(
    saved ? saved.workingHours : OFFICE_HOURS,
  );
  const request = runs && { owner, runs, recurrence, timeZone, workingHours };
  function save(api: ChaosApi): Promise<Schedule> {
    const definition = { ...request!, name };
    return saved
      ? api.changeSchedule(saved.id, {
          ...definition,
          revision: saved.revision,
        })
      : api.createSchedule(definition);
  }

  return (
    <FormDialog
      title={
        saved
          ? t('schedules.scheduleDialog.edit', { name: saved.name })
          : t('schedules.scheduleDialog.newScheduleOf', {
              owner: shortName(owner),
            })
      }
      label={t('schedules.scheduleDialog.saveSchedule')}
      width={900}
      isDisabled={!request}
      perform={save}
      onClose={props.onClose}
    >
      <Grid.Root columns={{ initial: '1', sm: '3' }} gap="6">
        <Grid.Item colSpan={{ initial: '1', sm: '2' }}>
          <Stack>
            <TextField
              label={t('schedules.scheduleDialog.name')}
              placeholder={t('schedules.scheduleDialog.tuesdayDrill')}
              isRequired
              maxLength={100}
              value={name}
              onChange={setName}
            />
            <Topic title={t('schedules.scheduleDialog.whatItRuns')}>
              <RunsFields
                owner={owner}
                environments={environments}
                initial={saved ?? { runs, entityRef: props.entityRef }}
                onChange={setRuns}
              />
            </Topic>
            <Topic title={t('schedules.scheduleDialog.when')}>
              <RecurrenceFields value={recurrence} onChange={setRecurrence}>
                <TimeZoneField
                  label={t('schedules.scheduleDialog.timeZone')}
                  value={timeZone}
                  onChange={setTimeZone}
                />
              </RecurrenceFields>
            </Topic>
            <Checkbox
              isSelected={!!workingHours}
              onChange={isSelected =>
                setWorkingHours(isSelected ? OFFICE_HOURS : undefined)
              }
            >
              {t('schedules.scheduleDialog.skipItOutsideWorkingHours')}
            </Checkbox>
            {workingHours && (
              <HoursFields
                label={t('schedules.scheduleDialog.workingDays')}
                value={workingHours}
                onChange={setWorkingHours}
              />
            )}
          </Stack>
        </Grid.Item>
        <Topic title={t('schedules.scheduleDialog.nextFirings')}>
          {request ? (
            <NextSlots request={request} />
          ) : (
            <Hint>
              {t('schedules.scheduleDialog.chooseExperimentToSeeThem')}
            </Hint>
          )}
        </Topic>
      </Grid.Root>
    </FormDialog>
  );
}
