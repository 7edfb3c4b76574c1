import { Button, Flex, Text } from '@backstage/ui';
import { FailureDomain, OutageService } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { ON_DEMAND, useQuery } from '../../../hooks/useQuery';
import { Translate, useTranslate } from '../../../translations';
import {
  DataColumn,
  DataTable,
  Hint,
  Loaded,
  Pill,
  Prose,
  Sentences,
  ServiceLink,
} from '../../common';
import { PreviewDialog } from '../../experiments/PreviewDialog';

function getColumns(t: Translate): DataColumn<OutageService>[] {
  return [
    {
      title: t('outages.outagePlan.service'),
      isRowHeader: true,
      width: '18%',
      cell: ({ service, entityRef }) => (
        <ServiceLink service={service} entityRef={entityRef} />
      ),
    },
    {
      title: t('outages.outagePlan.replicasThere'),
      width: '28%',
      cell: ({ inside }) => inside.join(', '),
    },
    {
      title: t('outages.outagePlan.wouldRemain'),
      width: 130,
      cell: ({ inside, remaining }) =>
        remaining > 0 ? (
          t('outages.outagePlan.remaining', {
            remaining,
            total: remaining + inside.length,
          })
        ) : (
          <Pill tone="danger">{t('outages.outagePlan.none')}</Pill>
        ),
    },
    {
      title: t('outages.outagePlan.inDrill'),
      cell: ({ faultType, spared = '' }) =>
        faultType ? (
          t(`outages.outagePlan.effects.${faultType}`)
        ) : (
          <>
            <Text>{t('outages.outagePlan.theyAreLeftAlone')}</Text>
            <Hint>
              <Prose>{spared}</Prose>
            </Hint>
          </>
        ),
    },
  ];
}

export function OutagePlan({
  environment,
  domain,
}: {
  environment: string;
  domain: FailureDomain;
}): JSX.Element {
  const t = useTranslate();
  const query = useQuery('getOutage', [{ environment, ...domain }], ON_DEMAND);
  const [isPreviewing, setPreviewing] = useState(false);
  const title =
    domain.kind === 'zone'
      ? t('outages.outagePlan.loseZone', { name: domain.name })
      : t('outages.outagePlan.loseNode', { name: domain.name });
  return (
    <Loaded query={query} what={t('outages.outagePlan.what')}>
      {({ services, experiment, problems }) => (
        <>
          <DataTable
            label={
              domain.kind === 'zone'
                ? t('outages.outagePlan.servicesInZone', { name: domain.name })
                : t('outages.outagePlan.servicesInNode', { name: domain.name })
            }
            columns={getColumns(t)}
            items={services}
            keyOf={({ service }) => service}
            minWidth={640}
          />
          {problems.length > 0 && <Sentences items={problems} isSmall />}
          <Flex align="center" gap="3">
            <Button
              isDisabled={!experiment}
              onPress={() => setPreviewing(true)}
            >
              {t('outages.outagePlan.previewOutage')}
            </Button>
            {!experiment && (
              <Hint>{t('outages.outagePlan.noServiceThereCan')}</Hint>
            )}
          </Flex>
          {experiment && isPreviewing && (
            <PreviewDialog
              title={title}
              experiment={experiment}
              onClose={() => setPreviewing(false)}
            />
          )}
        </>
      )}
    </Loaded>
  );
}
