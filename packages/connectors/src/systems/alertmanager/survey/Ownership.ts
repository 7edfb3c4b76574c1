import { PLACE_LABELS } from './labelNames';
import { includes, Labels, only } from '../Matcher';
import { ReachNames } from './ReachNames';
import { RuleSurvey } from './surveyRules';

/** Tells the reach's series and alerts from those of its namesakes. */
export class Ownership {
  /** Series that mention a name of the reach, and are someone else's. */
  private readonly namesakes: Labels[];
  /** By place label, the values that it has here. */
  private readonly home: Map<string, Set<string>>;

  /** `stated` are the labels by which the configuration says where the environment is. */
  constructor(
    private readonly names: ReachNames,
    private readonly survey: RuleSurvey | undefined,
    stated: Labels,
  ) {
    const { census = [], external = {} } = survey ?? {};
    const named = census.filter(labels => names.namingOf(labels));
    const proven = named.filter(labels => names.isProof(labels));
    const homeOf = (label: string): Set<string> => {
      const valuesIn = (some: Labels[]): Set<string> =>
        new Set(some.flatMap(labels => labels[label] ?? []));
      if (stated[label]) return valuesIn([stated]);
      if (proven.length > 0 || external[label])
        return valuesIn([...proven, external]);
      return valuesIn(named).size === 1 ? valuesIn(named) : new Set();
    };
    this.home = new Map(
      [...PLACE_LABELS, ...Object.keys({ ...external, ...stated })].map(
        label => [label, homeOf(label)],
      ),
    );
    this.namesakes = census.filter(
      labels => !names.namingOf(labels) || !this.isHere(labels),
    );
  }

  knowsPlace(label: string): boolean {
    return !!this.home.get(label)?.size;
  }

  /** Whether the labels name another cluster or the like than one that is known to be this one. */
  isElsewhere(labels: Labels): boolean {
    return [...this.home].some(
      ([label, values]) =>
        labels[label] && values.size > 0 && !values.has(labels[label]),
    );
  }

  /** Whether another workload of this cluster has these labels too. */
  isShared(labels: Labels): boolean {
    return this.namesakes.some(
      other => this.isHere(other) && includes(other, labels),
    );
  }

  /** The service that these labels are about, if that is certain. */
  serviceOf(labels: Labels): string | undefined {
    const { names } = this;
    const naming = names.namingOf(labels);
    if (!naming || !this.isHere(labels)) return undefined;
    const { deployment, label } = naming;
    if (names.isProof(labels) || names.configured.belongsTo(labels, deployment))
      return deployment.service;
    // Labels may be what is left after a sum, into which a namesake's series went too.
    const known = only(labels, [label, ...names.namespaces, ...PLACE_LABELS]);
    const hasNamespace = names.namespaceLabelOf(labels) !== undefined;
    const sharesLabels = (other: Labels): boolean =>
      includes(other, known) &&
      // A replica may report on others, as a mesh's proxy does, and is ours all the same.
      !(names.isReplicaLabel(label) && hasNamespace && this.isHere(other));
    const sharesName = (other: Labels): boolean =>
      names.isElsewhere(other, deployment) &&
      names.naming.some(each => names.mentions(other, each, deployment));
    const isShared = this.namesakes.some(
      other => sharesLabels(other) || (!hasNamespace && sharesName(other)),
    );
    return !isShared && (hasNamespace || this.survey)
      ? deployment.service
      : undefined;
  }

  private isHere(labels: Labels): boolean {
    return [...this.home].every(
      ([label, values]) => !labels[label] || values.has(labels[label]),
    );
  }
}
