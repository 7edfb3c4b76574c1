import {
  FaultType,
  Narrowing,
  PlatformLimits,
} from '@faultline/plugin-chaos-common';
import { faultLabel } from '../../../format/words';
import { useTranslate } from '../../../translations';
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
  onChange(update: (latest?: Faults) => Faults | undefined): void;
}): JSX.Element {
  const t = useTranslate();
  const all = Object.keys(platform) as FaultType[];
  const ticked = all.filter(type => !value || value[type]);

  /** The form shows no list as every fault without a range, and stores that as no list. */
  function change(update: (latest: Faults) => Faults): void {
    onChange((latest = Object.fromEntries(all.map(type => [type, {}]))) => {
      const faults = update(latest);
      const narrowsNothing = all.every(
        type => faults[type] && Object.keys(faults[type]).length === 0,
      );
      return narrowsNothing ? undefined : faults;
    });
  }

  function tick(types: string[] = all): void {
    change(latest =>
      Object.fromEntries(
        types.map(type => [type, latest[type as FaultType] ?? {}]),
      ),
    );
  }

  function setEnd(
    type: FaultType,
    name: string,
    end: 'min' | 'max',
    limit?: number,
  ): void {
    change(latest => {
      if (!latest[type]) return latest;
      const { [name]: range, ...others } = latest[type];
      const ends = { ...endsOf(range), [end]: limit };
      return {
        ...latest,
        [type]:
          (ends.min ?? ends.max) === undefined
            ? others
            : { ...others, [name]: ends },
      };
    });
  }

  return (
    <>
      <SubsetField
        title={t('constraints.faultFields.faults')}
        all={all}
        value={ticked}
        labelOf={type => faultLabel(t, type)}
        onChange={tick}
      />
      <Fold title={t('constraints.faultFields.rangesOfFaultsParameters')}>
        <Stack>
          {ticked.map(type => (
            <Topic key={type} title={t(`labels.fault.${type}`)}>
              <Wrap
                gap="3"
                role="group"
                aria-label={t('constraints.faultFields.rangesOf', {
                  type: t(`labels.fault.${type}`),
                })}
              >
                {Object.entries(platform[type]!).flatMap(([name, limits]) =>
                  (['min', 'max'] as const).map(end => (
                    <LimitField
                      key={name + end}
                      label={
                        end === 'min'
                          ? t('constraints.faultFields.least', {
                              name: parameterLabel(name),
                            })
                          : t('constraints.faultFields.most', {
                              name: parameterLabel(name),
                            })
                      }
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
