import { Button, Text } from '@backstage/ui';
import { Blackout } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { shortName } from '../../../format/words';
import { useQuery, WATCH } from '../../../hooks/useQuery';
import { useTranslate } from '../../../translations';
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
  const t = useTranslate();
  const query = useQuery('getBlackouts', [{ owner }], WATCH);
  const [isCreating, setCreating] = useState(false);
  const [removing, setRemoving] = useState<Blackout>();
  return (
    <Section
      title={t('schedules.blackoutsCard.blackouts')}
      description={t('schedules.blackoutsCard.description')}
      actions={
        <Button
          variant="secondary"
          isDisabled={!query.data?.mayCreate}
          onPress={() => setCreating(true)}
        >
          {t('schedules.blackoutsCard.newBlackout')}
        </Button>
      }
    >
      <Loaded query={query} what={t('schedules.blackoutsCard.what')}>
        {list => (
          <>
            {list.items.length === 0 && (
              <Empty title={t('schedules.blackoutsCard.noBlackouts')}>
                {t('schedules.blackoutsCard.noBlackoutsHint')}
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
                  <Text>{describeWindow(t, blackout.window)}</Text>
                  <Hint>
                    {t('schedules.blackoutsCard.forSetBy', {
                      scope: describeScope(t, blackout.scope),
                      createdBy: shortName(blackout.createdBy),
                    })}
                  </Hint>
                </Stack>
                {blackout.mayRemove && (
                  <Button
                    variant="tertiary"
                    aria-label={t('schedules.blackoutsCard.remove', {
                      reason: blackout.reason,
                    })}
                    onPress={() => setRemoving(blackout)}
                  >
                    {t('schedules.blackoutsCard.removeText')}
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
          title={t('schedules.blackoutsCard.removeReason', {
            reason: removing.reason,
          })}
          label={t('schedules.blackoutsCard.removeBlackout')}
          destructive
          perform={api => api.removeBlackout(removing.id)}
          onClose={() => setRemoving(undefined)}
        >
          <Text>
            {t('schedules.blackoutsCard.scheduledDrillsWillThen', {
              window: describeWindow(t, removing.window),
            })}
          </Text>
        </FormDialog>
      )}
    </Section>
  );
}
