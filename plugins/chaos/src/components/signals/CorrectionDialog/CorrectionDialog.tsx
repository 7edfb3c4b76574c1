import { Select, TextField } from '@backstage/ui';
import {
  ServiceSignal,
  SignalCorrection,
} from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { FormDialog, Hint } from '../../common';

/** No metric or label has a space in its name. */
const AS_FOUND = 'As Faultline finds it';

function Choice(props: {
  label: string;
  names: string[];
  value?: string;
  onChange(value?: string): void;
}): JSX.Element {
  const names = new Set([AS_FOUND, props.value ?? AS_FOUND, ...props.names]);
  return (
    <Select
      label={props.label}
      options={[...names].map(name => ({ id: name, label: name }))}
      value={props.value ?? AS_FOUND}
      onChange={key =>
        props.onChange(key === AS_FOUND ? undefined : String(key))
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
      title={`Signals of ${service} in ${environment}`}
      label="Save"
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
      <Hint>
        Only its owners can change this. It counts for every drill that reaches{' '}
        {service} here.
      </Hint>
      <Choice
        label="Counter of requests"
        names={namesOf(false)}
        value={counter}
        onChange={value => setDraft({ counter: value })}
      />
      {counter && (
        <>
          <Choice
            label="Status label"
            names={labels}
            {...field('statusLabel')}
          />
          {draft.statusLabel && (
            <TextField
              label="Values that are failures"
              description="Separated by commas. Leave it empty for HTTP and gRPC statuses."
              value={failing}
              onChange={setFailing}
            />
          )}
          <Choice label="Route label" names={labels} {...field('routeLabel')} />
          <Choice
            label="Histogram of latency"
            names={namesOf(true)}
            {...field('histogram')}
          />
        </>
      )}
    </FormDialog>
  );
}
