import { Button, Select } from '@backstage/ui';
import { FailureDomainList } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { ON_DEMAND, useQuery } from '../../../hooks/useQuery';
import { useTranslate } from '../../../translations';
import { Empty, Loaded, Section, Sentences } from '../../common';
import { OutagePlan } from './OutagePlan';

type Item = FailureDomainList['items'][number];

const idOf = ({ environment, domain }: Item): string =>
  `${environment} ${domain.kind} ${domain.name}`;

function DomainPicker(): JSX.Element {
  const t = useTranslate();
  const query = useQuery('getFailureDomains', [], ON_DEMAND);
  const [id, setId] = useState<string>();
  return (
    <Loaded query={query} what={t('outages.outageCard.what')}>
      {({ items, problems }) => {
        const chosen = items.find(item => idOf(item) === id);
        return (
          <>
            {items.length === 0 ? (
              <Empty title={t('outages.outageCard.noServiceIsKnown')}>
                {t('outages.outageCard.noServiceIsKnownHint')}
              </Empty>
            ) : (
              <Select
                label={t('outages.outageCard.nodeOrZone')}
                placeholder={t('outages.outageCard.chooseOne')}
                options={items.map(item => ({
                  id: idOf(item),
                  label:
                    item.domain.kind === 'zone'
                      ? t('outages.outageCard.zoneInServices', {
                          name: item.domain.name,
                          environment: item.environment,
                          count: item.services,
                        })
                      : t('outages.outageCard.nodeInServices', {
                          name: item.domain.name,
                          environment: item.environment,
                          count: item.services,
                        }),
                }))}
                value={id ?? null}
                onChange={key => setId(String(key))}
                style={{ maxWidth: 480 }}
              />
            )}
            {chosen ? (
              <OutagePlan
                key={id}
                environment={chosen.environment}
                domain={chosen.domain}
              />
            ) : (
              problems.length > 0 && <Sentences items={problems} isSmall />
            )}
          </>
        );
      }}
    </Loaded>
  );
}

/** Asks nothing until it is opened, since the answer looks up every service of the catalog. */
export function OutageCard(): JSX.Element {
  const t = useTranslate();
  const [isOpen, setOpen] = useState(false);
  return (
    <Section
      title={t('outages.outageCard.loseNodeOrZone')}
      description={t('outages.outageCard.description')}
      actions={
        <Button
          variant="secondary"
          aria-expanded={isOpen}
          onPress={() => setOpen(!isOpen)}
        >
          {isOpen
            ? t('outages.outageCard.close')
            : t('outages.outageCard.planOutage')}
        </Button>
      }
    >
      {isOpen && <DomainPicker />}
    </Section>
  );
}
