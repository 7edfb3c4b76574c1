import { Button, Flex, TextField } from '@backstage/ui';
import { Proposal } from '@faultline/plugin-chaos-common';
import { FormEvent, useState } from 'react';
import { countOf } from '../../../format/words';
import { useAction } from '../../../hooks/useAction';
import { useQuery } from '../../../hooks/useQuery';
import { useUrlState } from '../../../hooks/useUrlState';
import { FailureAlert, Fold, Hint, Loaded, Section, Stack } from '../../common';
import { PreviewDialog } from '../../experiments/PreviewDialog';
import { ProposalView } from './ProposalView';

export function AskCard({ entityRef }: { entityRef: string }): JSX.Element {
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
      title="Ask in words"
      description="The answer is an experiment within the constraints. Nothing runs until you start it."
    >
      <Loaded query={query} what="the proposals">
        {({ items: [latest, ...earlier], proposer, usesModel, forbidden }) => (
          <>
            <form onSubmit={submit}>
              <Stack gap="2">
                <Flex gap="2" align="center">
                  <TextField
                    aria-label="Question"
                    placeholder="What if its slowest dependency doubles its latency at peak?"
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
                    Propose
                  </Button>
                </Flex>
                <Hint>
                  {forbidden ??
                    `${
                      usesModel
                        ? `Your question and this service's neighbours, incidents, findings and drills are sent to ${proposer}.`
                        : 'No model is configured, so your question is matched by English keywords.'
                    } Leave it empty for the next planned experiment.`}
                </Hint>
              </Stack>
            </form>
            <FailureAlert
              title="Could not propose an experiment"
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
              <Fold title={countOf(earlier.length, 'earlier proposal')}>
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
