export const setup = {
  groupCard: {
    toFix: '{{failures}} to fix',
    ready: 'Ready',
    signalsThatWereFound: 'The signals that were found',
    optional: 'Optional',
    whatToDo: 'What to do: {{remedy}}',
  },
  setupTab: {
    doThisNext: 'Do this next: {{remedy}}',
    description: 'Drills can run all the same. To mend it: {{remedy}}',
    everythingThatDrillNeeds: 'Everything that a drill needs is in place.',
    chooseServiceInRanking:
      'Choose a service in the ranking, and preview its recommended drill.',
    setUpCheck: 'Set-up check',
    testsEachEnvironment:
      'Tests each environment, right, runner and source. It changes nothing.',
    checkAgain: 'Check again',
    what: 'the set-up check',
    checkedRankingsSources:
      "Checked {{when}}. The ranking's sources are as their last refresh found them. A change of configuration needs a restart of the backend.",
  },
} as const;
