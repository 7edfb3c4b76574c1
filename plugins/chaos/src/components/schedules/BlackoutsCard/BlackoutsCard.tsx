import { Button, Text } from '@backstage/ui';
import { Blackout } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { shortName } from '../../../format/words';
import { useQuery, WATCH } from '../../../hooks/useQuery';
import {
  Empty,
  FormDialog,
  Hint,
  Loaded,
  Section,
  Stack,
  Wrap,
} from '../../common';
import { describeWindow } from '../describeTimes';
import { BlackoutDialog } from './BlackoutDialog';
import { describeScope } from './describeScope';

/** With an owner, other teams' blackouts are left out. */
export function BlackoutsCard({ owner }: { owner?: string }): JSX.Element {
  const query = useQuery('getBlackouts', [{ owner }], WATCH);
  const [isCreating, setCreating] = useState(false);
  const [removing, setRemoving] = useState<Blackout>();
  return (
    <Section
      title="Blackouts"
      description="No scheduled drill runs in these times. A team's blackout also holds back other teams' drills that reach its services."
      actions={
        <Button
          variant="secondary"
          isDisabled={!query.data?.mayCreate}
          onPress={() => setCreating(true)}
        >
          New blackout
        </Button>
      }
    >
      <Loaded query={query} what="the blackouts">
        {list => (
          <>
            {list.items.length === 0 && (
              <Empty title="No blackouts">
                A team sets its own, and an administrator those of the
                organisation or an environment.
              </Empty>
            )}
            {list.items.map(blackout => (
              <Wrap
                key={blackout.id}
                justify="between"
                style={{ flexWrap: 'nowrap' }}
              >
                <Stack gap="0">
                  <Text weight="bold" style={{ overflowWrap: 'anywhere' }}>
                    {blackout.reason}
                  </Text>
                  <Text>{describeWindow(blackout.window)}</Text>
                  <Hint>
                    For {describeScope(blackout.scope)}, set by{' '}
                    {shortName(blackout.createdBy)}
                  </Hint>
                </Stack>
                {blackout.mayRemove && (
                  <Button
                    variant="tertiary"
                    aria-label={`Remove ${blackout.reason}`}
                    onPress={() => setRemoving(blackout)}
                  >
                    Remove
                  </Button>
                )}
              </Wrap>
            ))}
            {isCreating && (
              <BlackoutDialog
                owner={owner}
                list={list}
                onClose={() => setCreating(false)}
              />
            )}
          </>
        )}
      </Loaded>
      {removing && (
        <FormDialog
          title={`Remove ${removing.reason}?`}
          label="Remove blackout"
          destructive
          perform={api => api.removeBlackout(removing.id)}
          onClose={() => setRemoving(undefined)}
        >
          <Text>
            Scheduled drills will then run in this time:{' '}
            {describeWindow(removing.window)}.
          </Text>
        </FormDialog>
      )}
    </Section>
  );
}
