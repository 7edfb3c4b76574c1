import {
  FaultType,
  Narrowing,
  PlatformLimits,
} from '@faultline/plugin-chaos-common';
import { toLabel } from '../../../format/words';
import { Fold, Stack, Topic, Wrap } from '../../common';
import { endsOf, parameterLabel } from './describeNarrowing';
import { LimitField, SubsetField } from './fields';

type Faults = NonNullable<Narrowing['faults']>;

export function FaultFields({
  platform,
  value,
  onChange,
}: {
  platform: PlatformLimits['faults'];
  value?: Faults;
  onChange(faults: Faults | undefined): void;
}): JSX.Element {
  const all = Object.keys(platform) as FaultType[];
  const ticked = all.filter(type => !value || value[type]);

  function change(types: FaultType[], changes: Faults = {}): void {
    const faults = Object.fromEntries(
      types.map(type => [type, changes[type] ?? value?.[type] ?? {}]),
    );
    const narrowsNothing =
      types.length === all.length &&
      Object.values(faults).every(ranges => Object.keys(ranges).length === 0);
    onChange(narrowsNothing ? undefined : faults);
  }

  function setEnd(
    type: FaultType,
    name: string,
    end: 'min' | 'max',
    limit?: number,
  ): void {
    const { [name]: range, ...others } = value?.[type] ?? {};
    const ends = { ...endsOf(range), [end]: limit };
    change(ticked, {
      [type]:
        (ends.min ?? ends.max) === undefined
          ? others
          : { ...others, [name]: ends },
    });
  }

  return (
    <>
      <SubsetField
        title="Faults"
        all={all}
        value={ticked}
        labelOf={toLabel}
        onChange={types => change((types as FaultType[]) ?? all)}
      />
      <Fold title="Ranges of the faults' parameters">
        <Stack>
          {ticked.map(type => (
            <Topic key={type} title={toLabel(type)}>
              <Wrap
                gap="3"
                role="group"
                aria-label={`Ranges of ${toLabel(type)}`}
              >
                {Object.entries(platform[type]!).flatMap(([name, limits]) =>
                  (['min', 'max'] as const).map(end => (
                    <LimitField
                      key={name + end}
                      label={`${
                        end === 'min' ? 'Least' : 'Most'
                      } ${parameterLabel(name)}`}
                      value={endsOf(value?.[type]?.[name])[end]}
                      platform={limits[end]}
                      onChange={limit => setEnd(type, name, end, limit)}
                    />
                  )),
                )}
              </Wrap>
            </Topic>
          ))}
        </Stack>
      </Fold>
    </>
  );
}
