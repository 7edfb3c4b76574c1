import { AlertOutlook, SilencePreview } from '@faultline/plugin-chaos-common';
import { escapeRegex } from '../../../promql/promql';
import { PLACE_LABELS } from './labelNames';
import {
  describeMatchers,
  includes,
  Labels,
  Matcher,
  matches,
  only,
} from '../Matcher';
import { Ownership } from './Ownership';
import { PossibleAlert, possibleAlerts, SHARED } from './possibleAlerts';
import { ReachNames } from './ReachNames';
import { RuleSurvey } from './surveyRules';

const MAX_SILENCES = 50;

export interface AlertEvidence {
  names: ReachNames;
  /** The `matchers` of the `alertmanager` section, which every silence has. */
  required: Labels;
  /** The `matchers` of Prometheus's section, which the environment's series have. */
  seriesMatchers: Labels;
  survey?: RuleSurvey;
  /** The alerts with the required labels that Alertmanager holds now. */
  held: Labels[];
}

export interface SilencePlan {
  silences: Matcher[][];
  preview: SilencePreview;
  /** The service that an alert is about, by its labels in Prometheus or in Alertmanager. */
  serviceOf(labels: Labels): string | undefined;
}

/** `first` is a pattern, so that silences that differ only there become one. */
interface Silence {
  first: Matcher;
  rest: Labels;
  service: string;
}

function matchersOf({
  first,
  rest,
}: Pick<Silence, 'first' | 'rest'>): Matcher[] {
  return [
    first,
    ...Object.entries(rest).map(([name, value]) => ({
      name,
      value,
      isRegex: false,
    })),
  ];
}

function covers(silence: Silence, labels: Labels): boolean {
  return matchersOf(silence).every(matcher => matches(matcher, labels));
}

function literally(name: string, labels: Labels): Matcher {
  return { name, value: escapeRegex(labels[name]), isRegex: true };
}

function merged(silences: Silence[]): Matcher[][] {
  const alike = Map.groupBy(silences, ({ first, rest }) =>
    JSON.stringify([first.name, rest]),
  );
  return [...alike.values()].map(group => {
    const value = [...new Set(group.map(({ first }) => first.value))].join('|');
    return matchersOf({ ...group[0], first: { ...group[0].first, value } });
  });
}

function outlooksOf(alerts: PossibleAlert[]): AlertOutlook[] {
  const byName = Map.groupBy(alerts, ({ labels }) => labels.alertname);
  return [...byName].map(([name, group]) => ({
    name,
    services: [...new Set(group.flatMap(({ services }) => services))].sort(),
    reason: group[0].obstacle,
  }));
}

/** Chooses for each of the reach's alerts the broadest silence that covers nobody else's. */
class Planner {
  readonly alerts: PossibleAlert[];
  readonly silences: Silence[] = [];
  /** What an alert of this environment carries in Alertmanager, beyond what its rule gives it. */
  readonly added: Labels;
  /** A label by which Alertmanager tells clusters apart, if this one's value is not known. */
  readonly undecided?: string;
  private readonly ownership: Ownership;
  /** The labels that each silence fixes, to the alert's own value or to none. */
  private readonly pinned: string[];
  private readonly others: PossibleAlert[];

  constructor(private readonly evidence: AlertEvidence) {
    const { names, required, seriesMatchers, survey, held } = evidence;
    const external = survey?.external;
    const places = [...PLACE_LABELS, ...Object.keys(external ?? {})];
    const isPlaced = places.some(label => label in required);
    const stated = only({ ...seriesMatchers, ...required }, [
      ...places,
      ...Object.keys(required),
    ]);
    const inUse = places.filter(label => held.some(labels => labels[label]));
    this.added = { ...required, ...(external ?? only(stated, inUse)) };
    this.ownership = new Ownership(names, survey, stated);
    this.undecided =
      external || isPlaced
        ? undefined
        : inUse.find(label => !this.ownership.knowsPlace(label));

    const byRules = (survey?.inputs ?? [])
      .flatMap(inputs => possibleAlerts(inputs, names, this.ownership))
      .map(alert => ({ ...alert, labels: { ...this.added, ...alert.labels } }));
    const seen = [...byRules.map(({ labels }) => labels), ...held, this.added];
    this.pinned = isPlaced
      ? []
      : [...new Set(places)].filter(label =>
          seen.some(labels => labels[label]),
        );
    const firing = held
      .filter(
        labels =>
          !byRules.some(
            alert =>
              !alert.isOpen &&
              includes(labels, alert.labels) &&
              [...this.pinned, ...names.identifying].every(
                label => labels[label] === alert.labels[label],
              ),
          ),
      )
      .map(labels => this.judgeHeld(labels));
    this.alerts = [...byRules, ...firing];
    this.others = this.alerts.filter(({ obstacle }) => obstacle === SHARED);
  }

  plan(): void {
    const { names, required } = this.evidence;
    const { service, namespace } = names.configured.names;
    // The configured labels are silenced even if no known rule has them, since others may evaluate rules too.
    for (const deployment of names.deployments) {
      const labels = {
        ...this.added,
        [service]: names.configured.serviceValue(deployment),
        ...(namespace && { [namespace]: deployment.namespace }),
      };
      const rest = {
        ...this.pinsOf(labels),
        ...only(labels, namespace ? [namespace] : []),
      };
      const silence = {
        first: literally(service, labels),
        rest,
        service: deployment.service,
      };
      if (this.isSafe(silence)) this.silences.push(silence);
    }
    for (const alert of this.alerts.filter(({ obstacle }) => !obstacle)) {
      if (!includes(alert.labels, required))
        alert.obstacle =
          "It lacks the labels under the alertmanager section's matchers.";
      else if (!this.silences.some(silence => covers(silence, alert.labels)))
        alert.obstacle = this.silence(alert);
      if (this.undecided)
        alert.obstacle ??= `It pages if it is given the label ${this.undecided}.`;
    }
  }

  /** Gives the obstacle, if there is one. */
  private silence(alert: PossibleAlert): string | undefined {
    const silence = this.candidatesFor(alert).find(each => this.isSafe(each));
    if (!silence) return SHARED;
    if (merged([...this.silences, silence]).length > MAX_SILENCES)
      return `A drill sets at most ${MAX_SILENCES} silences.`;
    this.silences.push(silence);
    return undefined;
  }

  private judgeHeld(labels: Labels): PossibleAlert {
    const service = this.ownership.serviceOf(labels);
    const isHere = this.pinned.every(
      label => !this.added[label] || labels[label],
    );
    return service && isHere
      ? { labels, services: [service] }
      : { labels, services: [], obstacle: SHARED };
  }

  private pinsOf(labels: Labels): Labels {
    return {
      ...this.evidence.required,
      ...Object.fromEntries(
        this.pinned.map(label => [label, labels[label] ?? '']),
      ),
    };
  }

  /** The broadest first. */
  private candidatesFor({
    labels,
    services: [service],
  }: PossibleAlert): Silence[] {
    const { names } = this.evidence;
    const deployment = names.deployments.find(
      each => each.service === service,
    )!;
    const where = { ...this.pinsOf(labels), ...only(labels, names.namespaces) };
    const ofRule = { ...where, alertname: labels.alertname };
    // Any label counts here, so that a rule's own way to name a service is found.
    const naming = [...new Set([...names.naming, ...Object.keys(labels)])]
      .filter(
        label =>
          !(label in ofRule) && names.mentions(labels, label, deployment),
      )
      .map(name =>
        names.isReplicaLabel(name)
          ? { name, value: names.replicasPattern(deployment), isRegex: true }
          : literally(name, labels),
      );
    const known = naming.filter(({ name }) => names.naming.includes(name));
    const homeMade = naming.filter(each => !known.includes(each));
    const hasNamespace =
      names.namespaceLabelOf(labels) && !names.isElsewhere(labels, deployment);
    const isSharedName = ({ name }: Matcher): boolean =>
      !names.isReplicaLabel(name) &&
      this.ownership.isShared(only(labels, [name, ...names.namespaces]));
    const broad = hasNamespace
      ? known.filter(first => !isSharedName(first))
      : [];
    const last =
      Object.keys(labels).findLast(
        label => !(label in ofRule) && !(label in this.added),
      ) ?? 'alertname';
    const { [last]: _, ...allOthers } = { ...ofRule, ...labels } as Labels;
    return [
      ...broad.map(first => ({ first, rest: where })),
      ...known.map(first => ({ first, rest: ofRule })),
      ...homeMade.map(first => ({
        first,
        rest: { ...ofRule, ...only(labels, names.naming) },
      })),
      { first: literally(last, labels), rest: allOthers },
    ].map(silence => ({ ...silence, service }));
  }

  private isSafe(silence: Silence): boolean {
    const { naming } = this.evidence.names;
    const matchers = matchersOf(silence);
    return !this.others.some(({ labels, isOpen }) =>
      matchers.every(
        matcher =>
          matches(matcher, labels) ||
          // A rule that reads nothing of the reach may give any label, but none that names the reach.
          (isOpen &&
            !(matcher.name in labels) &&
            !naming.includes(matcher.name)),
      ),
    );
  }
}

export function planSilences(evidence: AlertEvidence): SilencePlan {
  const planner = new Planner(evidence);
  planner.plan();
  const { added, undecided } = planner;
  const silences = merged(planner.silences);
  const concerned = planner.alerts.filter(
    ({ services }) => services.length > 0,
  );
  const concernedNames = new Set(
    concerned.map(({ labels }) => labels.alertname),
  );
  const rules = new Set(evidence.survey?.inputs.map(({ rule }) => rule.name));
  return {
    silences,
    preview: {
      silenced: outlooksOf(concerned.filter(({ obstacle }) => !obstacle)),
      paging: outlooksOf(concerned.filter(({ obstacle }) => obstacle)),
      otherRules: [...rules].filter(name => !concernedNames.has(name)).length,
      silences: silences.map(describeMatchers),
      doubts: undecided
        ? [
            `Alerts with the label ${undecided} are not silenced, since they may be another ${undecided}'s. Give this environment's value under alertmanager.matchers.`,
          ]
        : [],
    },
    serviceOf: labels =>
      planner.silences.find(silence => covers(silence, { ...added, ...labels }))
        ?.service,
  };
}
