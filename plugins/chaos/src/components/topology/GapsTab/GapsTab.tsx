import { Grid, Text } from '@backstage/ui';
import { Gap, GAP_KINDS, GapKind } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { formatCount } from '../../../format/numbers';
import { useQuery } from '../../../hooks/useQuery';
import { useTranslate } from '../../../translations';
import {
  Code,
  Empty,
  Hint,
  Loaded,
  Pager,
  Pill,
  Section,
  Segments,
  Stack,
  TabLink,
} from '../../common';

const PAGE_SIZE = 20;

function GapRow({ gap }: { gap: Gap }): JSX.Element {
  const t = useTranslate();
  return (
    <Grid.Root
      columns={{ initial: '1', sm: '2' }}
      gap="6"
      pt="4"
      style={{ borderTop: '1px solid var(--bui-border-1)' }}
    >
      <Stack gap="1">
        <Pill>{t(`topology.gapsTab.labels.${gap.kind}`)}</Pill>
        <Text as="h3" weight="bold">
          {gap.service}
          {gap.dependency && ` → ${gap.dependency}`}
        </Text>
        <Text>{gap.message}</Text>
      </Stack>
      <Stack gap="1">
        <Hint>{gap.fix.instruction}</Hint>
        <Code
          text={gap.fix.yaml}
          name={t('topology.gapsTab.fixFor', { service: gap.service })}
        />
      </Stack>
    </Grid.Root>
  );
}

export function GapsTab(): JSX.Element {
  const t = useTranslate();
  const [{ kind, offset }, setView] = useState<{
    kind?: GapKind;
    offset: number;
  }>({ offset: 0 });
  const query = useQuery('getGaps', [{ kind, offset, limit: PAGE_SIZE }], {
    keepPreviousData: true,
  });
  return (
    <Section
      title={t('topology.gapsTab.catalogGaps')}
      description={t('topology.gapsTab.description')}
    >
      <Loaded query={query} what={t('topology.gapsTab.what')}>
        {({ items, total, counts }) => (
          <>
            <div>
              <Segments
                label={t('topology.gapsTab.kindOfGap')}
                options={[
                  { id: 'all', label: t('topology.gapsTab.all') },
                  ...GAP_KINDS.map(id => ({
                    id,
                    label: `${t(
                      `topology.gapsTab.labels.${id}`,
                    )} (${formatCount(counts[id])})`,
                  })),
                ]}
                value={kind ?? 'all'}
                onChange={id =>
                  setView({
                    kind: GAP_KINDS.find(known => known === id),
                    offset: 0,
                  })
                }
              />
            </div>
            {items.length === 0 && (
              <Empty
                title={
                  kind
                    ? t('topology.gapsTab.noGapsOfThisKind')
                    : t('topology.gapsTab.noGaps')
                }
                action={
                  <TabLink to="sources">
                    {t('topology.gapsTab.checkSources')}
                  </TabLink>
                }
              >
                {t('topology.gapsTab.gapsAreFound')}
              </Empty>
            )}
            {items.map(gap => (
              <GapRow
                key={`${gap.kind} ${gap.service} ${gap.dependency}`}
                gap={gap}
              />
            ))}
            <Pager
              offset={offset}
              pageSize={PAGE_SIZE}
              total={total}
              onChange={next => setView({ kind, offset: next })}
            />
          </>
        )}
      </Loaded>
    </Section>
  );
}
