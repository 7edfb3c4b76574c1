import { Flex } from '@backstage/ui';
import { useResilience } from '../../../hooks/useResilience';
import { useTranslate } from '../../../translations';
import { Hint, Loaded, Pill, Prose, Section } from '../../common';
import { GateRun } from './GateRun';
import { RequirementRow } from './RequirementRow';

export function GateCard({ entityRef }: { entityRef: string }): JSX.Element {
  const t = useTranslate();
  const query = useResilience(entityRef);
  const verdict = query.data?.gate;
  return (
    <Section
      title={t('findings.gateCard.title')}
      description={t('findings.gateCard.description')}
      actions={
        verdict && (
          <Pill tone={verdict.passed ? 'success' : 'danger'}>
            {verdict.passed
              ? t('findings.gateCard.passes')
              : t('findings.gateCard.doesNotPass')}
          </Pill>
        )
      }
    >
      <Loaded query={query} what={t('findings.gateCard.what')}>
        {({ gate: { basis, requirements }, forbidden }) => (
          <>
            <Flex role="list" direction="column" gap="3">
              {requirements.map(requirement => (
                <RequirementRow
                  key={requirement.title}
                  requirement={requirement}
                />
              ))}
            </Flex>
            <GateRun
              entityRef={entityRef}
              lacking={requirements.filter(({ canRun }) => canRun)}
              forbidden={forbidden}
            />
            <Hint>
              <Prose>{basis}</Prose>
            </Hint>
          </>
        )}
      </Loaded>
    </Section>
  );
}
