import { NumberField } from '@backstage/ui';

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
