import { Button, Select, Text, TextField } from '@backstage/ui';
import {
  describeReplicaBound,
  ReplicaBound,
} from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { describeReplicas } from '../../../format/describeReplicas';
import { useTranslate } from '../../../translations';
import { Stack, Wrap } from '../../common';
import { Draft, withOffer, withPart, withParts } from './Draft';
import { Drillable, FaultPicker } from './FaultPicker';
import { SettingField } from './SettingField';
import {
  Limits,
  parametersOf,
  stepSettings,
  withParameter,
} from './settingsOf';

/** As a number is, it is taken when it is left, and not at each key. */
function WordField(props: {
  label: string;
  value?: string;
  onChange(value: string | undefined): void;
}): JSX.Element {
  const t = useTranslate();
  const [typed, setTyped] = useState<string>();
  function commit(): void {
    if (typed !== undefined) props.onChange(typed || undefined);
    setTyped(undefined);
  }
  return (
    <TextField
      label={props.label}
      placeholder={t('experiments.stepFields.automatic')}
      value={typed ?? props.value ?? ''}
      onChange={setTyped}
      onBlur={commit}
      onKeyDown={event =>
        event.key === 'Enter' ? commit() : event.continuePropagation()
      }
      style={{ flex: '0 0 150px' }}
    />
  );
}

function boundsOnOffer(
  own: ReplicaBound,
  most = own,
): Map<string, ReplicaBound> {
  const half = most === 'all' ? [{ percent: 50 }] : [];
  return new Map(
    [{ count: 1 }, ...half, most, own].map(bound => [
      describeReplicaBound(bound),
      bound,
    ]),
  );
}

export function StepFields({
  draft,
  index,
  limits,
  services,
  onChange,
}: {
  draft: Draft;
  index: number;
  limits: Limits;
  services: Drillable[];
  onChange(update: (latest: Draft) => Draft): void;
}): JSX.Element {
  const t = useTranslate();
  const { parts, experiment } = draft;
  const { step, load } = parts[index];
  const { service } = step.target;
  const fault: Record<string, unknown> = step.fault;
  const name =
    parts.length > 1
      ? t('experiments.stepFields.step', { number: index + 1 })
      : t('experiments.stepFields.fault');
  const change = (changed: Draft): void => onChange(() => changed);
  const bounds = boundsOnOffer(
    step.replicas,
    limits[service]?.blastRadius.replicas,
  );
  const canPick = services.some(member => member.service === service);
  return (
    <div role="group" aria-label={name}>
      <Stack gap="2">
        {parts.length > 1 && (
          <Wrap>
            <Text as="h3" weight="bold">
              {name}
            </Text>
            <Button
              variant="tertiary"
              aria-label={t('experiments.stepFields.removeStep', {
                number: index + 1,
              })}
              onPress={() =>
                change(
                  withParts(
                    draft,
                    parts.filter((_, at) => at !== index),
                  ),
                )
              }
            >
              {t('experiments.stepFields.remove')}
            </Button>
          </Wrap>
        )}
        <Wrap gap="3" align="start">
          {canPick && (
            <FaultPicker
              step={step}
              services={services}
              environment={experiment.blastRadius.environment}
              onPick={offered =>
                onChange(latest => withOffer(latest, index, offered))
              }
            />
          )}
          <Select
            label={t('experiments.stepFields.replicas')}
            options={[...bounds].map(([id, bound]) => ({
              id,
              label: describeReplicas(t, bound),
            }))}
            value={describeReplicaBound(step.replicas)}
            onChange={id => {
              const replicas = bounds.get(String(id))!;
              change(
                withPart(draft, index, { step: { ...step, replicas }, load }),
              );
            }}
            style={{ flex: '0 0 150px' }}
          />
          {stepSettings(t, draft, index, limits).map(setting => (
            <SettingField
              key={setting.label}
              setting={setting}
              onChange={change}
            />
          ))}
          {parametersOf(parts[index], 'string').map(([parameter]) => (
            <WordField
              key={parameter}
              label={t(`labels.parameter.${parameter}`)}
              value={fault[parameter] as string | undefined}
              onChange={value =>
                change(withParameter(draft, index, parameter, value))
              }
            />
          ))}
        </Wrap>
      </Stack>
    </div>
  );
}
