import { Alert, Text } from '@backstage/ui';
import { Offer } from '@faultline/plugin-chaos-common';
import { useQuery } from '../../../hooks/useQuery';
import { useTranslate } from '../../../translations';
import { FailureAlert, Prose, Stack } from '../../common';
import { OfferRow } from './OfferRow';

export type ChosenOffer = Pick<Offer, 'title' | 'experiment'> & {
  forbidden?: string;
};

function Problem({
  title,
  cause,
}: {
  title: string;
  cause?: string;
}): JSX.Element {
  return (
    <Alert
      icon
      status="warning"
      title={title}
      description={<Prose>{cause ?? ''}</Prose>}
      style={{ overflowWrap: 'anywhere' }}
    />
  );
}

/** The experiments in the folder that the entity points at. Nothing, where it points at none. */
export function FileOffers({
  onPreview,
  ...about
}: {
  entityRef: string;
  environment?: string;
  onPreview(offer: ChosenOffer): void;
}): JSX.Element {
  const t = useTranslate();
  const { data, error } = useQuery('getExperimentFolder', [about]);
  const unread = t('service.fileOffers.couldNotRead');
  if (data?.folder === undefined)
    return <FailureAlert title={unread} error={error} />;
  return (
    <Stack gap="3">
      <Text as="h3" weight="bold">
        {t('service.fileOffers.title', { folder: data.folder })}
      </Text>
      {data.problem && <Problem title={unread} cause={data.problem} />}
      {data.files.map(
        ({ name, title = name, description, experiment, problem, forbidden }) =>
          experiment ? (
            <OfferRow
              key={name}
              offer={{
                title,
                reason: description ? `${name} · ${description}` : name,
              }}
              onPreview={() => onPreview({ title, experiment, forbidden })}
            />
          ) : (
            <Problem
              key={name}
              title={t('service.fileOffers.cannotRun', { name })}
              cause={problem}
            />
          ),
      )}
    </Stack>
  );
}
