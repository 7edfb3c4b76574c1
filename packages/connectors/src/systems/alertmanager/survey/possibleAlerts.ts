import { PLACE_LABELS } from './labelNames';
import { Labels, only } from '../Matcher';
import { Ownership } from './Ownership';
import { ReachNames } from './ReachNames';
import { keysOf, RuleInputs } from './surveyRules';

/** An alert that fires now, or that a rule could raise. */
export interface PossibleAlert {
  labels: Labels;
  /** The services in reach that it is about, wholly or in part. */
  services: string[];
  /** Why it must not be silenced. Absent if it is about the reach alone. */
  obstacle?: string;
  /** It may have further labels, of which nothing is known. */
  isOpen?: boolean;
}

export const SHARED =
  'It also speaks for something outside the reach, and no label tells the two apart.';

const COPIED_LABEL = /\{\{-?\s*(?:\$labels|\.Labels)\.(\w+)\s*-?\}\}/g;

/** A rule's own labels for one series. One that is computed in any other way than by copying is left out. */
function ruleLabels(templates: Labels, series: Labels): Labels {
  return Object.fromEntries(
    Object.entries(templates)
      .map(([name, template]) => [
        name,
        template.replace(COPIED_LABEL, (whole, from) => series[from] ?? whole),
      ])
      .filter(([, value]) => !value.includes('{{')),
  );
}

/** The alerts that one alternative of a rule could raise about the reach and its namesakes. */
export function possibleAlerts(
  { rule, outline, series }: RuleInputs,
  names: ReachNames,
  ownership: Ownership,
): PossibleAlert[] {
  // A counter of errors may not exist before the first error, and the selector is then all that is known.
  const inputs =
    series.length > 0 ? series : outline.selectors.map(({ equal }) => equal);
  const keys = keysOf(outline, names).filter(key => !(key in rule.labels));
  const alertOf = (input: Labels): Labels => ({
    ...only(input, keys),
    ...ruleLabels(rule.labels, only(input, keysOf(outline, names))),
    alertname: rule.name,
  });
  const groups = Map.groupBy(inputs.length > 0 ? inputs : [{}], input =>
    JSON.stringify(alertOf(input)),
  );
  const fixed = ruleLabels(rule.labels, {});
  const stated = only(fixed, names.naming);
  const claimed = names.namingOf(stated)?.deployment.service;
  const where = [...names.namespaces, ...PLACE_LABELS];
  const isOurs = (input: Labels): boolean => {
    if (Object.keys(stated).length === 0) return !!ownership.serviceOf(input);
    // A rule that names a service is taken at its word, unless it reads another namespace or cluster.
    return !!ownership.serviceOf({
      ...only(input, where),
      ...only(fixed, names.namespaces),
      ...stated,
    });
  };

  return [...groups.values()].map(group => {
    const labels = alertOf(group[0]);
    const computed = [...outline.rewritten, ...Object.keys(rule.labels)].find(
      label => PLACE_LABELS.includes(label) && !labels[label],
    );
    const unsure =
      computed &&
      `Its label ${computed} is computed, so its value is not known beforehand.`;
    const isWhollyOurs = group.every(isOurs);
    const read = group.flatMap(
      input => names.namingOf(input)?.deployment.service ?? [],
    );
    const services = claimed && isWhollyOurs ? [claimed] : [...new Set(read)];
    return {
      labels,
      services: group.every(input => ownership.isElsewhere(input))
        ? []
        : services,
      obstacle: isWhollyOurs && services.length > 0 ? unsure : SHARED,
      isOpen: series.length === 0 && services.length === 0,
    };
  });
}
