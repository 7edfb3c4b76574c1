import { NumberField, Text } from '@backstage/ui';
import { useTranslate } from '../../../translations';
import { Stack } from '../../common';
import { Draft } from './Draft';
import { brokenLimit, Setting } from './settingsOf';

/** A number outside its limits stays as typed and is marked: bringing it within them would start another drill than was meant. */
export function SettingField({
  setting,
  onChange,
}: {
  setting: Setting;
  onChange(draft: Draft): void;
}): JSX.Element {
  const t = useTranslate();
  const { label, value, isWhole, isOptional } = setting;
  const broken = brokenLimit(setting);
  return (
    <Stack gap="1">
      <NumberField
        label={label}
        value={value ?? NaN}
        placeholder={
          isOptional ? t('experiments.settingField.none') : undefined
        }
        isInvalid={!!broken}
        formatOptions={{ maximumFractionDigits: isWhole ? 0 : 3 }}
        isWheelDisabled
        onChange={typed => {
          // An emptied field gives NaN. One that is needed goes back to its last value.
          if (!Number.isNaN(typed)) onChange(setting.apply(typed));
          else if (isOptional && value !== undefined)
            onChange(setting.apply(undefined));
        }}
        style={{ width: 150 }}
      />
      {broken && (
        <Text variant="body-small" color="danger">
          {broken.end === 'max'
            ? t('experiments.settingField.mustBeAtMost', {
                limit: broken.limit,
              })
            : t('experiments.settingField.mustBeAtLeast', {
                limit: broken.limit,
              })}
        </Text>
      )}
    </Stack>
  );
}
