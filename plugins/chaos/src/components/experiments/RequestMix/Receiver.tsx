import { Select } from '@backstage/ui';
import { LoadChoices } from '@faultline/plugin-chaos-common';
import { useTranslate } from '../../../translations';

const NOBODY = ' nobody';

export interface ReceiverChoice {
  service: string;
  headerSet?: string;
}

/** Where requests go, and as whom. */
export function Receiver({
  value: { service, headerSet },
  choices,
  onChange,
}: {
  value: ReceiverChoice;
  choices: LoadChoices;
  onChange(value: ReceiverChoice): void;
}): JSX.Element {
  const t = useTranslate();
  const setsOf = (id: string): string[] =>
    choices.headerSets
      .filter(({ services }) => services.includes(id))
      .map(({ name }) => name);
  const toOption = (id: string): { id: string; label: string } => ({
    id,
    label: id,
  });
  return (
    <>
      <Select
        label={t('experiments.receiver.service')}
        options={choices.receivers.map(toOption)}
        value={service}
        onChange={key =>
          onChange({
            service: String(key),
            headerSet: setsOf(String(key)).find(name => name === headerSet),
          })
        }
        style={{ flex: '0 0 180px' }}
      />
      {setsOf(service).length > 0 && (
        <Select
          label={t('experiments.receiver.signedInAs')}
          options={[
            { id: NOBODY, label: t('experiments.receiver.nobody') },
            ...setsOf(service).map(toOption),
          ]}
          value={headerSet ?? NOBODY}
          onChange={key =>
            onChange({
              service,
              headerSet: key === NOBODY ? undefined : String(key),
            })
          }
          style={{ flex: '0 0 180px' }}
        />
      )}
    </>
  );
}
