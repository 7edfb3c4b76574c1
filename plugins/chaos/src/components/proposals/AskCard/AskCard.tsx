import { Button, Flex, TextField } from '@backstage/ui';
import { Proposal } from '@faultline/plugin-chaos-common';
import { FormEvent, useState } from 'react';
import { useAction } from '../../../hooks/useAction';
import { useQuery } from '../../../hooks/useQuery';
import { useUrlState } from '../../../hooks/useUrlState';
import { useTranslate } from '../../../translations';
import { FailureAlert, Fold, Hint, Loaded, Section, Stack } from '../../common';
import { PreviewDialog } from '../../experiments/PreviewDialog';
import { ProposalView } from './ProposalView';

export function AskCard({ entityRef }: { entityRef: string }): JSX.Element {
  const t = useTranslate();
  const [{ environment }] = useUrlState();
  const [question, setQuestion] = useState('');
  const [chosen, setChosen] = useState<Proposal>();
  const query = useQuery('getProposals', [{ entityRef }]);
  const ask = useAction(api =>
    api.propose({
      entityRef,
      environment,
      question: question.trim() || undefined,
    }),
  );

  function submit(event: FormEvent): void {
    event.preventDefault();
    if (!ask.isPending) ask.run();
  }

  return (
    <Section
      title={t('proposals.askCard.askInWords')}
      description={t('proposals.askCard.description')}
    >
      <Loaded query={query} what={t('proposals.askCard.what')}>
        {({ items: [latest, ...earlier], proposer, usesModel, forbidden }) => (
          <>
            <form onSubmit={submit}>
              <Stack gap="2">
                <Flex gap="2" align="center">
                  <TextField
                    aria-label={t('proposals.askCard.question')}
                    placeholder={t('proposals.askCard.placeholder')}
                    value={question}
                    onChange={setQuestion}
                    maxLength={500}
                    isDisabled={!!forbidden}
                    style={{ flex: 1 }}
                  />
                  <Button
                    type="submit"
                    variant="secondary"
                    isDisabled={!!forbidden}
                    isPending={ask.isPending}
                  >
                    {t('proposals.askCard.propose')}
                  </Button>
                </Flex>
                <Hint>
                  {forbidden ??
                    `${
                      usesModel
                        ? t('proposals.askCard.yourQuestionAndThis', {
                            proposer,
                          })
                        : t('proposals.askCard.noModelIsConfigured')
                    } ${t('proposals.askCard.leaveItEmpty')}`}
                </Hint>
              </Stack>
            </form>
            <FailureAlert
              title={t('proposals.askCard.couldNotProposeExperiment')}
              error={ask.error}
            />
            <div aria-live="polite">
              {latest && (
                <ProposalView
                  proposal={latest}
                  onPreview={() => setChosen(latest)}
                />
              )}
            </div>
            {earlier.length > 0 && (
              <Fold
                title={t('common.counts.earlierProposal', {
                  count: earlier.length,
                })}
              >
                <Stack gap="6">
                  {earlier.map(proposal => (
                    <ProposalView
                      key={proposal.id}
                      proposal={proposal}
                      onPreview={() => setChosen(proposal)}
                    />
                  ))}
                </Stack>
              </Fold>
            )}
            {chosen && (
              <PreviewDialog
                title={chosen.title}
                experiment={chosen.experiment}
                forbidden={forbidden}
                onClose={() => setChosen(undefined)}
              />
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}
