import { Alert, Button, Flex, Text } from '@backstage/ui';
import {
  Attempt,
  Proposal,
  spanOf,
  stepsOf,
} from '@faultline/plugin-chaos-common';
import { formatSeconds } from '../../../format/numbers';
import { shortName } from '../../../format/words';
import { Translate, useTranslate } from '../../../translations';
import {
  CheckList,
  Fold,
  Hint,
  Pill,
  Sentences,
  Stack,
  Timestamp,
  Wrap,
} from '../../common';

function describeAttempt(
  t: Translate,
  { proposer, reached, problems, tokens }: Attempt,
  index: number,
): string {
  const result = reached
    ? t('proposals.proposalView.furthestStage', {
        reached: t(`proposals.proposalView.furthest.${reached}`),
      })
    : t('proposals.proposalView.noAnswer');
  return [
    t('proposals.proposalView.attemptTokens', {
      number: index + 1,
      proposer,
      count: tokens.input + tokens.output,
    }),
    result,
    ...problems,
  ].join(' ');
}

export function ProposalView({
  proposal,
  onPreview,
}: {
  proposal: Proposal;
  onPreview(): void;
}): JSX.Element {
  const t = useTranslate();
  const {
    title,
    question,
    chain,
    experiment,
    attempts,
    tokens,
    notes,
    blockers,
  } = proposal;
  const tokensUsed = tokens.input + tokens.output;
  return (
    <Stack gap="3">
      <Flex justify="between" align="start" gap="3">
        <Stack gap="1">
          <Text as="h3" weight="bold">
            {title}
          </Text>
          <Hint>
            {question
              ? t('proposals.proposalView.loadInAsked', {
                  profile: t(`labels.profile.${experiment.workload.profile}`),
                  duration: formatSeconds(spanOf(stepsOf(experiment))),
                  environment: experiment.blastRadius.environment,
                  createdBy: shortName(proposal.createdBy),
                  when: <Timestamp at={proposal.createdAt} />,
                  question,
                })
              : t('proposals.proposalView.loadInAskedNextPlanned', {
                  profile: t(`labels.profile.${experiment.workload.profile}`),
                  duration: formatSeconds(spanOf(stepsOf(experiment))),
                  environment: experiment.blastRadius.environment,
                  createdBy: shortName(proposal.createdBy),
                  when: <Timestamp at={proposal.createdAt} />,
                })}
          </Hint>
        </Stack>
        <Button
          variant="secondary"
          aria-label={t('proposals.proposalView.preview', { title })}
          onPress={onPreview}
        >
          {t('proposals.proposalView.previewText')}
        </Button>
      </Flex>
      {notes.length > 0 && (
        <Alert
          icon
          status="warning"
          title={t('proposals.proposalView.notes')}
          description={<Sentences items={notes} />}
        />
      )}
      <Hint>{t('proposals.proposalView.howItIsExpected')}</Hint>
      <Sentences
        items={[
          ...chain.steps.map(
            ({ dependency, dependent, effect }) =>
              `${dependency} → ${dependent}: ${effect}`,
          ),
          t('proposals.proposalView.symptomAt', {
            service: chain.symptom.service,
            description: chain.symptom.description,
          }),
        ]}
      />
      {blockers.length > 0 && <CheckList checks={blockers} />}
      {(tokensUsed > 0 || attempts.length > 1) && (
        <Wrap gap="2">
          <Pill>
            {t('proposals.proposalView.proposer', {
              proposer: proposal.proposer,
            })}
          </Pill>
          <Pill>{t('common.counts.attempt', { count: attempts.length })}</Pill>
          <Pill>{t('common.counts.token', { count: tokensUsed })}</Pill>
        </Wrap>
      )}
      {attempts.length > 1 && (
        <Fold title={t('proposals.proposalView.whatHappenedToEachAttempt')}>
          <Sentences
            isSmall
            items={attempts.map((item, index) =>
              describeAttempt(t, item, index),
            )}
          />
        </Fold>
      )}
    </Stack>
  );
}
