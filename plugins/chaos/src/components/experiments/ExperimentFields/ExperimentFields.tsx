import { NumberField } from '@backstage/ui';
import { Experiment } from '@faultline/plugin-chaos-common';
import { Wrap } from '../../common';
import { settingsOf } from './settingsOf';

export function ExperimentFields({
  experiment,
  onChange,
}: {
  experiment: Experiment;
  onChange(experiment: Experiment): void;
}): JSX.Element {
  return (
    <Wrap gap="3" role="group" aria-label="Settings">
      {settingsOf(experiment).map(setting => (
        <NumberField
          key={setting.label}
          label={setting.label}
          value={setting.value}
          minValue={setting.min}
          maxValue={setting.max}
          formatOptions={{
            maximumFractionDigits: setting.isWhole ? 0 : 2,
            useGrouping: false,
          }}
          isWheelDisabled
          // An emptied field gives NaN, and goes back to its last value.
          onChange={value =>
            !Number.isNaN(value) && onChange(setting.apply(value))
          }
          style={{ width: 150 }}
        />
      ))}
    </Wrap>
  );
}
