import { Select, Text } from '@backstage/ui';
import { GRADED_FAULT_TYPES } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { toLabel } from '../../../format/words';
import { useQuery } from '../../../hooks/useQuery';
import { FormDialog, Loaded } from '../../common';
import { SeriesDialogProps } from './SeriesDialogProps';

export function BreakingPointDialog({
  subject,
  onClose,
}: SeriesDialogProps): JSX.Element {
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
          label: `${toLabel(faultType)} on ${
            dependency ? `calls to ${dependency}` : `${service} itself`
          }`,
          fault: { faultType, dependency },
        }),
      ),
  );
  const chosen = choices.find(({ id }) => id === chosenId) ?? choices.at(0);
  return (
    <FormDialog
      title="Find the breaking point?"
      label="Start series"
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
      <Loaded query={query} what="the faults">
        {({ environment, problem }) =>
          chosen ? (
            <>
              <Text>
                The fault starts weak in {environment}, and doubles after each
                drill that passes, as far as the constraints allow. The first
                drill that does not pass ends the series.
              </Text>
              <Select
                label="Fault"
                options={choices.map(({ id, label }) => ({ id, label }))}
                value={chosen.id}
                onChange={key => setChosenId(String(key))}
              />
            </>
          ) : (
            <Text>
              {problem ??
                `No fault that has a strength, such as latency, is offered in ${environment}.`}
            </Text>
          )
        }
      </Loaded>
    </FormDialog>
  );
}
