import { Model, ModelInput, Score } from '../Model';
import { roundScore } from '../../math/numbers';
import { counted } from '../../text/wording';
import { SUGGESTED_FAULTS } from '../SuggestableFaults';
import { blastRadii } from './blastRadii';
import { callGraph } from './callGraph';
import { fragilities } from './fragilities';
import { History, historyOf } from './History';
import { kendallTau } from './kendallTau';
import { suggestFault } from './suggestFault';

function level(score: number): string {
  if (score >= 0.7) return 'high';
  return score >= 0.4 ? 'moderate' : 'low';
}

function disagreement(scores: Score[]): string[] {
  const tau = kendallTau(
    scores.map(each => [each.blastRadius, each.fragility]),
  );
  return scores.length >= 4 && tau < 0.5
    ? [
        `Blast radius and fragility disagree about the order (Kendall τ = ${tau.toFixed(
          2,
        )}), so it depends on alpha and beta. Look at both scores.`,
      ]
    : [];
}

/** The published formulas of ChaosRank 0.3.0. */
export function chaosRankModel(input: ModelInput): ReturnType<Model> {
  const { alpha, beta } = input.settings;
  const graph = callGraph(input);
  const blast = blastRadii(graph);
  const histories = new Map<string, History>();
  for (const [id, incidents] of input.incidents)
    histories.set(id, historyOf(incidents));
  const fragile = fragilities(graph.ids, histories, input);
  const services = new Map(
    input.map.topology.services.map(each => [each.id, each]),
  );
  const scores = graph.ids.map((id, node): Score => {
    const incidents = histories.get(id)?.incidents ?? [];
    const suggestion = suggestFault(incidents, input);
    const [fault] = input.suggestable.among(
      [suggestion.fault, ...SUGGESTED_FAULTS.service],
      services.get(id)!,
    );
    const blastRadius = roundScore(blast[node].value);
    const fragility = roundScore(fragile[node]);
    const callers = counted(blast[node].callers, 'direct caller');
    const recent = counted(suggestion.recentIncidents, 'recent incident');
    return {
      service: id,
      risk: roundScore(alpha * blast[node].value + beta * fragile[node]),
      blastRadius,
      fragility,
      suggestedFault: fault,
      confidence: fault === suggestion.fault ? suggestion.confidence : 'low',
      reasoning: `Its blast radius is ${level(
        blastRadius,
      )} (${callers}) and its fragility is ${level(fragility)} (${recent}).`,
      breakdown: [
        {
          id: 'blast-radius',
          label: 'Blast radius',
          value: blastRadius,
          details: [
            `It has ${callers}.`,
            `Its scaled PageRank is ${blast[node].centrality.toFixed(2)}.`,
          ],
        },
        {
          id: 'fragility',
          label: 'Fragility',
          value: fragility,
          details: [
            `It has had ${recent}, of ${incidents.length} on record.`,
            'The average service scores 0.5.',
          ],
        },
      ],
    };
  });
  const warnings = disagreement(scores);
  const leftOut = input.map.topology.services.length - scores.length;
  if (leftOut > 0) {
    warnings.push(
      `The chaosrank model leaves out ${counted(
        leftOut,
        'service',
      )} with no declared edge and none traced ${counted(
        input.settings.minCallFrequency,
        'time',
      )} or more. The faultline model ranks every service.`,
    );
  }
  return { scores, warnings };
}
