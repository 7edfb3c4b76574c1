import { DrillReport, StepReport } from '@faultline/plugin-chaos-common';
import { formatSeconds } from '../../../format/numbers';
import { useTranslate } from '../../../translations';
import { CheckList, Hint, Section, Topic } from '../../common';

function StepProof({
  step: { injection, traffic },
  number,
  isBroken,
}: {
  step: Pick<StepReport, 'injection' | 'traffic'>;
  /** Of the step, where there are several. */
  number?: number;
  /** A broken hypothesis needs no more traffic to be believed. */
  isBroken: boolean;
}): JSX.Element | null {
  const t = useTranslate();
  if (!injection) return null;
  const evidence = injection.evidence.map(({ landed, message }) => ({
    passed: landed,
    message,
  }));
  const titled = (title: string): string =>
    number ? t('reports.proofCard.step', { number, title }) : title;
  const start = new Date(injection.start).toLocaleTimeString();
  const period = injection.end
    ? t('reports.proofCard.fromStartToEnd', {
        start,
        end: new Date(injection.end).toLocaleTimeString(),
      })
    : t('reports.proofCard.fromAndNotSeen', { start });
  return (
    <>
      <Topic
        title={titled(
          injection.proven
            ? t('reports.proofCard.faultLanded')
            : t('reports.proofCard.noProofThatFaultLanded'),
        )}
      >
        <CheckList checks={evidence} />
        <Hint>
          {injection.replicas.length > 0
            ? t('reports.proofCard.runnerOn', {
                runner: injection.runner,
                replicas: injection.replicas.join(', '),
                period,
              })
            : t('reports.proofCard.runner', {
                runner: injection.runner,
                period,
              })}
        </Hint>
      </Topic>
      {traffic && (traffic.enough || !isBroken) && (
        <Topic
          title={titled(
            traffic.enough
              ? t('reports.proofCard.enoughTrafficMetIt')
              : t('reports.proofCard.tooLittleTrafficForPass'),
          )}
        >
          <CheckList
            checks={[{ passed: traffic.enough, message: traffic.message }]}
          />
        </Topic>
      )}
    </>
  );
}

/** Why the verdict can be believed. */
export function ProofCard({
  drill,
}: {
  drill: DrillReport;
}): JSX.Element | null {
  const t = useTranslate();
  const { injection, steps = [], recovery } = drill;
  const isBroken = drill.hypothesisHeld === false;
  if (!injection) return null;
  return (
    <Section
      title={t('reports.proofCard.proof')}
      description={t('reports.proofCard.description')}
    >
      {steps.length > 1 ? (
        steps.map((step, index) => (
          <StepProof
            key={index}
            step={step}
            number={index + 1}
            isBroken={isBroken}
          />
        ))
      ) : (
        <StepProof step={drill} isBroken={isBroken} />
      )}
      {recovery && (
        <Topic
          title={
            recovery.recovered
              ? t('reports.proofCard.systemRecovered')
              : t('reports.proofCard.whatDidNotComeBack')
          }
        >
          <CheckList
            checks={
              recovery.recovered
                ? [
                    {
                      passed: true,
                      message: t('reports.proofCard.backAtBaselineAfter', {
                        seconds: formatSeconds(recovery.seconds, t),
                      }),
                    },
                  ]
                : recovery.outstanding.map(message => ({
                    passed: false,
                    message,
                  }))
            }
          />
        </Topic>
      )}
    </Section>
  );
}
