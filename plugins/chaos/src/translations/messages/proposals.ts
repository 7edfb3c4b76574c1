export const proposals = {
  askCard: {
    askInWords: 'Ask in words',
    description:
      'The answer is an experiment within the constraints. Nothing runs until you start it.',
    what: 'the proposals',
    question: 'Question',
    placeholder: 'What if a dependency is 2 s slower for 60 s at peak?',
    propose: 'Propose',
    yourQuestionAndThis:
      "Your question and this service's neighbours, incidents, findings and drills are sent to {{proposer}}.",
    noModelIsConfigured:
      'No model is configured, so your question is matched by English keywords.',
    leaveItEmpty: 'Leave it empty for the next planned experiment.',
    couldNotProposeExperiment: 'Could not propose an experiment',
  },
  proposalView: {
    furthestStage: 'Furthest stage: {{reached}}.',
    noAnswer: 'No answer.',
    attemptTokens_one:
      'Attempt {{number}}, {{proposer}}, {{count, number}} token.',
    attemptTokens_other:
      'Attempt {{number}}, {{proposer}}, {{count, number}} tokens.',
    loadInAsked:
      '{{profile}} load, {{duration}}, in {{environment}}. {{createdBy}} asked {{when}}: “{{question}}”',
    loadInAskedNextPlanned:
      '{{profile}} load, {{duration}}, in {{environment}}. {{createdBy}} asked {{when}} for the next planned experiment.',
    preview: 'Preview: {{title}}',
    previewText: 'Preview',
    notes: 'Read this before you run it',
    howItIsExpected: 'How it is expected to spread:',
    symptomAt: 'Symptom at {{service}}: {{description}}',
    proposer: 'Proposer: {{proposer}}',
    whatHappenedToEachAttempt: 'What happened to each attempt',
    furthest: {
      generated: 'generated',
      'well-formed': 'well-formed',
      compliant: 'compliant',
      accepted: 'accepted by the cluster',
      usable: 'usable',
    },
  },
  funnelCard: {
    proposer: 'Proposer',
    noAnswer: 'No answer',
    funnelOfProposals: 'Funnel of proposals',
    description:
      'How far the experiments that were asked for in words got through validation, over all services.',
    what: 'the funnel',
    nothingHasBeenProposedYet: 'Nothing has been proposed yet',
    nothingHasBeenProposedYetHint: "Ask a question on a service's Chaos tab.",
    funnel: 'Funnel',
    ofTodaysTokensAreUsed_one:
      "{{usedToday}} of today's {{count, number}} token is used.",
    ofTodaysTokensAreUsed_other:
      "{{usedToday}} of today's {{count, number}} tokens are used.",
  },
} as const;
