import { Checkbox, NumberField } from '@backstage/ui';
import { Topic, Wrap } from '../../common';

/** Empty means that the platform's value applies. */
export function LimitField(props: {
  label: string;
  value?: number;
  platform: number | string;
  onChange(value: number | undefined): void;
}): JSX.Element {
  return (
    <NumberField
      label={props.label}
      value={props.value ?? NaN}
      placeholder={`Platform: ${props.platform}`}
      formatOptions={{ useGrouping: false }}
      isWheelDisabled
      onChange={value =>
        props.onChange(Number.isNaN(value) ? undefined : value)
      }
      style={{ width: 200 }}
    />
  );
}

/** Gives undefined when all are ticked, so that what the platform allows later is allowed too. */
export function SubsetField(props: {
  title: string;
  all: string[];
  value?: string[];
  labelOf(name: string): string;
  onChange(value: string[] | undefined): void;
}): JSX.Element {
  const { all, value = all } = props;
  function toggle(name: string, isSelected: boolean): void {
    const next = all.filter(each =>
      each === name ? isSelected : value.includes(each),
    );
    props.onChange(next.length === all.length ? undefined : next);
  }
  return (
    <Topic title={props.title}>
      <Wrap gap="3" role="group" aria-label={props.title}>
        {all.map(name => (
          <Checkbox
            key={name}
            isSelected={value.includes(name)}
            onChange={isSelected => toggle(name, isSelected)}
          >
            {props.labelOf(name)}
          </Checkbox>
        ))}
      </Wrap>
    </Topic>
  );
}
