import { Select, TextField } from '@backstage/ui';
import {
  ServiceSignal,
  SignalCorrection,
} from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { useTranslate } from '../../../translations';
import { FormDialog, Hint } from '../../common';

/** No metric or label has a space in its name. */

function Choice(props: {
  label: string;
  names: string[];
  value?: string;
  onChange(value?: string): void;
}): JSX.Element {
  const t = useTranslate();
  const asFound = t('signals.correctionDialog.asFaultlineFindsIt');
  const names = new Set([asFound, props.value ?? asFound, ...props.names]);
  return (
    <Select
      label={props.label}
      options={[...names].map(name => ({ id: name, label: name }))}
      value={props.value ?? asFound}
      onChange={key =>
        props.onChange(key === asFound ? undefined : String(key))
      }
    />
  );
}

/** Lets an owner pick, among what the source has, how a service's requests are counted. */
export function CorrectionDialog({
  signal: { service, choices, correction },
  environment,
  onClose,
}: {
  signal: ServiceSignal;
  environment: string;
  onClose(): void;
}): JSX.Element {
  const t = useTranslate();
  const [draft, setDraft] = useState<Partial<SignalCorrection>>(
    correction ?? {},
  );
  const [failing, setFailing] = useState(
    correction?.failureValues?.join(', ') ?? '',
  );
  const { counter } = draft;
  const namesOf = (isHistogram: boolean): string[] =>
    choices
      .filter(each => each.isHistogram === isHistogram)
      .map(({ name }) => name);
  const labels = choices.find(({ name }) => name === counter)?.labels ?? [];
  const field = (key: 'histogram' | 'statusLabel' | 'routeLabel') => ({
    value: draft[key],
    onChange: (value?: string) => setDraft({ ...draft, [key]: value }),
  });
  const values = failing.split(',').flatMap(value => value.trim() || []);
  const failureValues =
    draft.statusLabel && values.length > 0 ? values : undefined;
  return (
    <FormDialog
      title={t('signals.correctionDialog.signalsOfIn', {
        service,
        environment,
      })}
      label={t('signals.correctionDialog.save')}
      width={560}
      perform={api =>
        api.correctSignal({
          service,
          environment,
          correction: counter ? { ...draft, counter, failureValues } : null,
        })
      }
      onClose={onClose}
    >
      <Hint>{t('signals.correctionDialog.onlyItsOwnersCan', { service })}</Hint>
      <Choice
        label={t('signals.correctionDialog.counterOfRequests')}
        names={namesOf(false)}
        value={counter}
        onChange={value => setDraft({ counter: value })}
      />
      {counter && (
        <>
          <Choice
            label={t('signals.correctionDialog.statusLabel')}
            names={labels}
            {...field('statusLabel')}
          />
          {draft.statusLabel && (
            <TextField
              label={t('signals.correctionDialog.valuesThatAreFailures')}
              description={t('signals.correctionDialog.description')}
              value={failing}
              onChange={setFailing}
            />
          )}
          <Choice
            label={t('signals.correctionDialog.routeLabel')}
            names={labels}
            {...field('routeLabel')}
          />
          <Choice
            label={t('signals.correctionDialog.histogramOfLatency')}
            names={namesOf(true)}
            {...field('histogram')}
          />
        </>
      )}
    </FormDialog>
  );
}
