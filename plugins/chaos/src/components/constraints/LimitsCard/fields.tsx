import { NumberField } from '@backstage/ui';
import { useTranslate } from '../../../translations';
import { Ticks, Topic } from '../../common';

/** Empty means that the platform's value applies. */
export function LimitField(props: {
  label: string;
  value?: number;
  platform: number | string;
  onChange(value: number | undefined): void;
}): JSX.Element {
  const t = useTranslate();
  return (
    <NumberField
      label={props.label}
      value={props.value ?? NaN}
      placeholder={t('constraints.fields.platform', {
        platform: props.platform,
      })}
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
  return (
    <Topic title={props.title}>
      <Ticks
        label={props.title}
        options={all}
        value={value}
        labelOf={props.labelOf}
        onChange={next =>
          props.onChange(next.length === all.length ? undefined : next)
        }
      />
    </Topic>
  );
}
