import { Button, Text } from '@backstage/ui';
import { useState } from 'react';
import { shortName } from '../../../format/words';
import { useQuery } from '../../../hooks/useQuery';
import { Hint, Loaded, Section, Sentences, Timestamp } from '../../common';
import { describeNarrowing } from './describeNarrowing';
import { LimitsDialog } from './LimitsDialog';

export function LimitsCard({ entityRef }: { entityRef: string }): JSX.Element {
  const query = useQuery('getConstraints', [{ entityRef }]);
  const [isEditing, setEditing] = useState(false);
  return (
    <Section
      title="Team limits"
      description="The owners can narrow the platform's constraints for this service."
      actions={
        query.data && (
          <Button
            variant="secondary"
            isDisabled={!!query.data.forbidden}
            onPress={() => setEditing(true)}
          >
            Edit limits
          </Button>
        )
      }
    >
      <Loaded query={query} what="the limits">
        {constraints => {
          const { narrowing, updatedBy, updatedAt, forbidden } = constraints;
          const sentences = describeNarrowing(narrowing);
          return (
            <>
              {sentences.length > 0 ? (
                <Sentences items={sentences} />
              ) : (
                <Text>Only the platform's constraints apply.</Text>
              )}
              {updatedBy && updatedAt && (
                <Hint>
                  Changed by {shortName(updatedBy)} <Timestamp at={updatedAt} />
                  .
                </Hint>
              )}
              {forbidden && (
                <Hint>
                  Only its owners and Faultline's administrators can change
                  them.
                </Hint>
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
