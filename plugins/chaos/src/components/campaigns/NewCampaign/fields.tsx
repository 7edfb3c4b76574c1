import { Checkbox, NumberField } from '@backstage/ui';
import { Wrap } from '../../common';

export function WholeNumberField({
  label,
  min,
  max,
  value,
  onChange,
}: {
  label: string;
  min: number;
  max: number;
  value: number;
  onChange(value: number): void;
}): JSX.Element {
  return (
    <NumberField
      label={label}
      value={value}
      minValue={min}
      maxValue={max}
      formatOptions={{ maximumFractionDigits: 0, useGrouping: false }}
      isWheelDisabled
      onChange={typed => onChange(typed || min)}
      style={{ flex: '0 0 130px' }}
    />
  );
}

export function Ticks<Id extends string>({
  label,
  options,
  value,
  labelOf,
  onChange,
}: {
  label: string;
  options: readonly Id[];
  value: Id[];
  labelOf(id: NoInfer<Id>): string;
  onChange(value: Id[]): void;
}): JSX.Element {
  return (
    <Wrap gap="3" role="group" aria-label={label}>
      {options.map(id => (
        <Checkbox
          key={id}
          isSelected={value.includes(id)}
          onChange={isTicked =>
            onChange(
              isTicked ? [...value, id] : value.filter(other => other !== id),
            )
          }
        >
          {labelOf(id)}
        </Checkbox>
      ))}
    </Wrap>
  );
}
