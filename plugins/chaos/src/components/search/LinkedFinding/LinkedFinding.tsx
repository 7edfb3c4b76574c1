import { Button, Text } from '@backstage/ui';
import { useQuery, WATCH } from '../../../hooks/useQuery';
import { useUrlState } from '../../../hooks/useUrlState';
import { useTranslate } from '../../../translations';
import { Loaded, Section } from '../../common';
import { FindingItem } from '../../findings/FindingItem';

/** The most that one request gives. Closed findings come last. */
const LIMIT = 200;

function Card(props: {
  entityRef: string;
  id: string;
  onClose(): void;
}): JSX.Element {
  const t = useTranslate();
  const { entityRef, id, onClose } = props;
  const query = useQuery('getFindings', [{ entityRef, limit: LIMIT }], WATCH);
  return (
    <Section
      title={t('search.linkedFinding.title')}
      actions={
        <Button variant="tertiary" onPress={onClose}>
          {t('search.linkedFinding.hide')}
        </Button>
      }
    >
      <Loaded query={query} what={t('search.linkedFinding.what')}>
        {({ items }) => {
          const finding = items.find(each => each.id === id);
          return finding ? (
            <FindingItem finding={finding} />
          ) : (
            <Text>{t('search.linkedFinding.unknown')}</Text>
          );
        }}
      </Loaded>
    </Section>
  );
}

/** The finding that `?finding=` names, which may be on any page of the service's list. */
export function LinkedFinding({
  entityRef,
}: {
  entityRef: string;
}): JSX.Element | null {
  const [{ finding }, setUrlState] = useUrlState();
  return finding ? (
    <Card
      entityRef={entityRef}
      id={finding}
      onClose={() => setUrlState({ finding: undefined })}
    />
  ) : null;
}
