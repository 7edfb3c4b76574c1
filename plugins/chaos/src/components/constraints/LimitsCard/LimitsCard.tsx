import { Button, Text } from '@backstage/ui';
import { useState } from 'react';
import { shortName } from '../../../format/words';
import { useQuery } from '../../../hooks/useQuery';
import { useTranslate } from '../../../translations';
import { Hint, Loaded, Section, Sentences, Timestamp } from '../../common';
import { describeNarrowing } from './describeNarrowing';
import { LimitsDialog } from './LimitsDialog';

export function LimitsCard({ entityRef }: { entityRef: string }): JSX.Element {
  const t = useTranslate();
  const query = useQuery('getConstraints', [{ entityRef }]);
  const [isEditing, setEditing] = useState(false);
  return (
    <Section
      title={t('constraints.limitsCard.teamLimits')}
      description={t('constraints.limitsCard.description')}
      actions={
        query.data && (
          <Button
            variant="secondary"
            isDisabled={!!query.data.forbidden}
            onPress={() => setEditing(true)}
          >
            {t('constraints.limitsCard.editLimits')}
          </Button>
        )
      }
    >
      <Loaded query={query} what={t('constraints.limitsCard.what')}>
        {constraints => {
          const { narrowing, updatedBy, updatedAt, forbidden } = constraints;
          const sentences = describeNarrowing(t, narrowing);
          return (
            <>
              {sentences.length > 0 ? (
                <Sentences items={sentences} />
              ) : (
                <Text>
                  {t('constraints.limitsCard.onlyPlatformsConstraintsApply')}
                </Text>
              )}
              {updatedBy && updatedAt && (
                <Hint>
                  {t('constraints.limitsCard.changedBy', {
                    updatedBy: shortName(updatedBy),
                    when: <Timestamp at={updatedAt} />,
                  })}
                </Hint>
              )}
              {forbidden && (
                <Hint>{t('constraints.limitsCard.onlyItsOwners')}</Hint>
              )}
              {isEditing && (
                <LimitsDialog
                  entityRef={entityRef}
                  constraints={constraints}
                  onClose={() => setEditing(false)}
                />
              )}
            </>
          );
        }}
      </Loaded>
    </Section>
  );
}
