import { Alert, Button, Flex, Text } from '@backstage/ui';
import {
  Attempt,
  Proposal,
  spanOf,
  stepsOf,
} from '@faultline/plugin-chaos-common';
import { formatSeconds } from '../../../format/numbers';
import { countOf, shortName, toLabel } from '../../../format/words';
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
import { STAGE_LABELS } from '../stageLabels';

function describeAttempt(
  { proposer, reached, problems, tokens }: Attempt,
  index: number,
): string {
  const result = reached
    ? `Furthest stage: ${STAGE_LABELS[reached].toLocaleLowerCase('en-US')}.`
    : 'No answer.';
  return [
    `Attempt ${index + 1}, ${proposer}, ${countOf(
      tokens.input + tokens.output,
      'token',
    )}.`,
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
            {toLabel(experiment.workload.profile)} load,{' '}
            {formatSeconds(spanOf(stepsOf(experiment)))}, in{' '}
            {experiment.blastRadius.environment}.{' '}
            {shortName(proposal.createdBy)} asked{' '}
            <Timestamp at={proposal.createdAt} />
            {question ? `: “${question}”` : ' for the next planned experiment.'}
          </Hint>
        </Stack>
        <Button
          variant="secondary"
          aria-label={`Preview: ${title}`}
          onPress={onPreview}
        >
          Preview
        </Button>
      </Flex>
      <Hint>How it is expected to spread:</Hint>
      <Sentences
        items={[
          ...chain.steps.map(
            ({ dependency, dependent, effect }) =>
              `${dependency} → ${dependent}: ${effect}`,
          ),
          `Symptom at ${chain.symptom.service}: ${chain.symptom.description}`,
        ]}
      />
      {notes.length > 0 && <Alert icon status="info" title={notes.join(' ')} />}
      {blockers.length > 0 && <CheckList checks={blockers} />}
      {(tokensUsed > 0 || attempts.length > 1) && (
        <Wrap gap="2">
          <Pill>Proposer: {proposal.proposer}</Pill>
          <Pill>{countOf(attempts.length, 'attempt')}</Pill>
          <Pill>{countOf(tokensUsed, 'token')}</Pill>
        </Wrap>
      )}
      {attempts.length > 1 && (
        <Fold title="What happened to each attempt">
          <Sentences isSmall items={attempts.map(describeAttempt)} />
        </Fold>
      )}
    </Stack>
  );
}
