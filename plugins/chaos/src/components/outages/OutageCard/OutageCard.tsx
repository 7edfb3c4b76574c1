import { Button, Select } from '@backstage/ui';
import { FailureDomainList } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { countOf } from '../../../format/words';
import { ON_DEMAND, useQuery } from '../../../hooks/useQuery';
import { Empty, Loaded, Section, Sentences } from '../../common';
import { OutagePlan } from './OutagePlan';

type Item = FailureDomainList['items'][number];

const idOf = ({ environment, domain }: Item): string =>
  `${environment} ${domain.kind} ${domain.name}`;

function DomainPicker(): JSX.Element {
  const query = useQuery('getFailureDomains', [], ON_DEMAND);
  const [id, setId] = useState<string>();
  return (
    <Loaded query={query} what="the nodes and zones">
      {({ items, problems }) => {
        const chosen = items.find(item => idOf(item) === id);
        return (
          <>
            {items.length === 0 ? (
              <Empty title="No service is known to run on a node">
                This needs a Kubernetes environment with services of the catalog
                in it.
              </Empty>
            ) : (
              <Select
                label="Node or zone"
                placeholder="Choose one"
                options={items.map(item => ({
                  id: idOf(item),
                  label: `${item.domain.kind === 'zone' ? 'Zone' : 'Node'} ${
                    item.domain.name
                  } in ${item.environment} (${countOf(
                    item.services,
                    'service',
                  )})`,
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
  const [isOpen, setOpen] = useState(false);
  return (
    <Section
      title="Lose a node or a zone"
      description="Takes down the replicas there of every service that you may drill, all at once. The node itself, and everyone else's pods, are left alone."
      actions={
        <Button
          variant="secondary"
          aria-expanded={isOpen}
          onPress={() => setOpen(!isOpen)}
        >
          {isOpen ? 'Close' : 'Plan an outage'}
        </Button>
      }
    >
      {isOpen && <DomainPicker />}
    </Section>
  );
}
