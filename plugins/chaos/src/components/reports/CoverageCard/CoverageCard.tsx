import { Text } from '@backstage/ui';
import { DrillReport } from '@faultline/plugin-chaos-common';
import { Fold, Section, Sentences } from '../../common';
import { SignalTable } from '../../signals/SignalTable';

const WHOSE = {
  'own-load':
    "The drill's own requests were judged. No other traffic was seen beside them.",
  'own-load-and-others':
    "The drill's own requests were judged, and other people's beside them.",
  existing: "Other people's requests were judged. The drill sent none.",
};

/** Whose requests a verdict speaks for, and by what they were counted. */
export function CoverageCard({
  drill: { coverage, signals },
}: {
  drill: DrillReport;
}): JSX.Element | null {
  if (!coverage && !signals) return null;
  return (
    <Section title={coverage ? 'What the verdict covers' : 'Signals'}>
      {coverage && (
        <Text>
          {WHOSE[coverage.traffic]}
          {coverage.read.length > 0 &&
            ` Real traffic was read at ${coverage.read.join(', ')}.`}
          {coverage.unread.length > 0 &&
            ` It could not be read at ${coverage.unread.join(', ')}.`}
        </Text>
      )}
      {coverage && coverage.limits.length > 0 && (
        <Sentences items={coverage.limits} />
      )}
      {signals && (
        <Fold title="The signals that were found">
          <SignalTable signals={signals} />
        </Fold>
      )}
    </Section>
  );
}
