import { Select, Text } from '@backstage/ui';
import { GRADED_FAULT_TYPES } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { useQuery } from '../../../hooks/useQuery';
import { useTranslate } from '../../../translations';
import { FormDialog, Loaded } from '../../common';
import { SeriesDialogProps } from './SeriesDialogProps';

export function BreakingPointDialog({
  subject,
  onClose,
}: SeriesDialogProps): JSX.Element {
  const t = useTranslate();
  const query = useQuery('getOffers', [subject]);
  const [chosenId, setChosenId] = useState<string>();
  const choices = GRADED_FAULT_TYPES.flatMap(faultType =>
    (query.data?.offers ?? [])
      .filter(({ experiment }) => experiment.fault.type === faultType)
      .map(
        ({
          experiment: {
            target: { service, dependency },
          },
        }) => ({
          id: `${faultType} ${dependency ?? ''}`,
          label: dependency
            ? t('series.breakingPointDialog.onCallsTo', {
                faultType: t(`labels.fault.${faultType}`),
                dependency,
              })
            : t('series.breakingPointDialog.onItself', {
                faultType: t(`labels.fault.${faultType}`),
                service,
              }),
          fault: { faultType, dependency },
        }),
      ),
  );
  const chosen = choices.find(({ id }) => id === chosenId) ?? choices.at(0);
  return (
    <FormDialog
      title={t('series.breakingPointDialog.findBreakingPoint')}
      label={t('series.breakingPointDialog.startSeries')}
      isDisabled={!chosen}
      perform={api =>
        api.startSeries({
          kind: 'breaking-point',
          ...subject,
          environment: query.data?.environment,
          ...chosen!.fault,
        })
      }
      onClose={onClose}
    >
      <Loaded query={query} what={t('series.breakingPointDialog.what')}>
        {({ environment, problem }) =>
          chosen ? (
            <>
              <Text>
                {t('series.breakingPointDialog.faultStartsWeakIn', {
                  environment,
                })}
              </Text>
              <Select
                label={t('series.breakingPointDialog.fault')}
                options={choices.map(({ id, label }) => ({ id, label }))}
                value={chosen.id}
                onChange={key => setChosenId(String(key))}
              />
            </>
          ) : (
            <Text>
              {problem ??
                t('series.breakingPointDialog.noFaultThatHasStrength', {
                  environment,
                })}
            </Text>
          )
        }
      </Loaded>
    </FormDialog>
  );
}
