import { Select, TextField } from '@backstage/ui';
import { WorkloadRequest } from '@faultline/plugin-chaos-common';
import { useTranslate } from '../../../translations';

const PLACES = [
  { id: 'json', example: 'items.0.id' },
  { id: 'header', example: 'etag' },
  { id: 'cookie', example: 'csrf' },
  { id: 'after', example: 'value="' },
] as const;

type Takes = NonNullable<WorkloadRequest['take']>;

/** Edits the first value that a step takes, and keeps the others. One without a name is no value yet. */
export function TakeFields({
  value,
  onChange,
}: {
  value: Takes;
  onChange(value: Takes): void;
}): JSX.Element {
  const t = useTranslate();
  const [[name, take] = ['', { json: '' }], ...others] = Object.entries(value);
  const place = PLACES.find(({ id }) => take[id] !== undefined) ?? PLACES[0];
  const change = (newName: string, newTake: Takes[string]): void =>
    onChange(Object.fromEntries([[newName, newTake], ...others]));
  return (
    <>
      <TextField
        label={t('experiments.takeFields.takeValueNamed')}
        value={name}
        onChange={text => change(text, take)}
        style={{ flex: '0 0 180px' }}
      />
      {name && (
        <>
          <Select
            label={t('experiments.takeFields.from')}
            options={PLACES.map(({ id }) => ({
              id,
              label: t(`experiments.takeFields.place.${id}`),
            }))}
            value={place.id}
            onChange={key => change(name, { [String(key)]: '' })}
            style={{ flex: '0 0 130px' }}
          />
          <TextField
            label={t(`experiments.takeFields.field.${place.id}`)}
            placeholder={place.example}
            value={take[place.id] ?? ''}
            onChange={text => change(name, { ...take, [place.id]: text })}
            style={{ flex: '1 1 140px' }}
          />
          {place.id === 'after' && (
            <TextField
              label={t('experiments.takeFields.itEndsBefore')}
              placeholder='"'
              value={take.before ?? ''}
              onChange={text =>
                change(name, { ...take, before: text || undefined })
              }
              style={{ flex: '0 0 120px' }}
            />
          )}
        </>
      )}
    </>
  );
}
