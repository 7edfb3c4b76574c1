import { stringifyEntityRef } from '@backstage/catalog-model';
import { useEntity } from '@backstage/plugin-catalog-react';
import { ButtonLink, Link } from '@backstage/ui';
import { Resilience } from '@faultline/plugin-chaos-common';
import { formatCount } from '../../../format/numbers';
import { useQuery } from '../../../hooks/useQuery';
import { useServicePath } from '../../../hooks/useServicePath';
import { useTranslate } from '../../../translations';
import {
  Figures,
  Hint,
  Loaded,
  Section,
  Stack,
  Timestamp,
  Wrap,
} from '../../common';
import { DrillState } from '../../drills/DrillState';

/** It counts the findings after the score was read, which takes in the latest static checks. */
function Standing({
  entityRef,
  score,
  gate,
}: Pick<Resilience, 'score' | 'gate'> & { entityRef: string }): JSX.Element {
  const t = useTranslate();
  const findings = useQuery('getFindings', [{ entityRef, limit: 1 }]);
  const open = findings.data?.counts.open;
  return (
    <Figures
      minWidth={95}
      figures={[
        {
          label: t('service.entityChaosCard.score'),
          value: String(score.value),
          note: t('service.entityChaosCard.outOf'),
        },
        {
          label: t('service.entityChaosCard.gate'),
          value: gate.passed
            ? t('service.entityChaosCard.passes')
            : t('service.entityChaosCard.fails'),
          tone: gate.passed ? 'success' : 'danger',
        },
        {
          label: t('service.entityChaosCard.openFindings'),
          value: findings.data || findings.error ? formatCount(open, t) : '…',
          tone: open ? 'danger' : undefined,
        },
      ]}
    />
  );
}

function LastDrill({ entityRef }: { entityRef: string }): JSX.Element {
  const t = useTranslate();
  const tab = useServicePath()(entityRef);
  return (
    <Loaded
      query={useQuery('getDrills', [{ entityRef, limit: 1 }])}
      what={t('service.entityChaosCard.whatDrill')}
    >
      {({ items: [drill] }) =>
        drill ? (
          <Stack gap="1">
            <Hint>
              {t('service.entityChaosCard.lastDrill', {
                environment: drill.environment,
                when: <Timestamp at={drill.createdAt} />,
              })}
            </Hint>
            <Wrap>
              <DrillState drill={drill} />
              <Link href={`${tab}/drills/${drill.id}`}>{drill.title}</Link>
            </Wrap>
          </Stack>
        ) : (
          <Hint>{t('service.entityChaosCard.noDrillYet')}</Hint>
        )
      }
    </Loaded>
  );
}

/** A service at a glance, for its overview page. */
export function EntityChaosCard(): JSX.Element {
  const t = useTranslate();
  const entityRef = stringifyEntityRef(useEntity().entity);
  return (
    <Section title={t('service.entityChaosCard.title')}>
      <Loaded
        query={useQuery('getResilience', [{ entityRef }])}
        what={t('service.entityChaosCard.what')}
      >
        {resilience => <Standing entityRef={entityRef} {...resilience} />}
      </Loaded>
      <LastDrill entityRef={entityRef} />
      <ButtonLink variant="secondary" href={useServicePath()(entityRef)}>
        {t('service.entityChaosCard.openTab')}
      </ButtonLink>
    </Section>
  );
}
