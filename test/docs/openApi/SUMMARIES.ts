/** What each route is for, by subject. A route that is missing here stops the document from being written. */
export const SUMMARIES: Record<string, Record<string, string>> = {
  'Set-up': { 'GET /setup': 'Check each cluster, right, runner and source' },
  Ranking: {
    'GET /ranking': 'A page of the ranking',
    'GET /ranking/service': "One service's place, edges and incidents",
    'GET /topology/graph':
      'The graph of the riskiest services, or of those around one',
    'GET /topology/gaps': 'Where the catalog and the traces disagree',
    'GET /topology/sources': 'The state of each source',
    'POST /topology/refresh': 'Read every source now',
    'PUT /topology/uploads/:kind/:name': 'Upload a file as a source',
    'DELETE /topology/uploads/:kind/:name': 'Remove an uploaded file',
  },
  Experiments: {
    'GET /experiments': 'The experiments that are offered for a service',
    'POST /previews':
      "An experiment's pre-flight checks, pods and manifest, without running it",
    'GET /constraints/schema': 'The JSON Schema of a constraints document',
    'GET /constraints':
      "A service's constraints, and how its team narrowed them",
    'PUT /constraints': "Narrow a service's constraints",
    'PUT /signals/correction': "Correct how a service's requests are counted",
    'GET /coverage': 'The cells that drills have covered',
    'GET /plan': 'The next experiments, by risk and coverage',
    'GET /proposals': "A service's proposals",
    'POST /proposals':
      'Propose an experiment, for a question or for the next cell',
    'GET /funnel': "How far each proposer's drafts got",
  },
  Drills: {
    'POST /drills':
      'Start a drill. A repeat with the same Idempotency-Key starts no second one',
    'GET /drills': 'List drills',
    'GET /drills/:id': "A drill's report as it stands",
    'GET /drills/:id/report.md': 'The report in Markdown',
    'GET /drills/:id/samples': "A drill's samples",
    'GET /drills/:id/export': 'The files that faultline diagnose reads',
    'POST /drills/:id/stop': 'Stop a drill',
  },
  Safety: {
    'GET /safety': 'Whether drills are halted, and which targets are locked',
    'POST /stop-all': 'Stop every drill, and admit no new one',
    'POST /stop-all/lift': 'Admit drills again',
    'POST /locks/:id/release':
      "Release the lock that a drill's unconfirmed cleanup left",
  },
  Findings: {
    'GET /findings': 'List findings',
    'POST /findings/:id/rerun': "Rerun a finding's drill",
    'POST /findings/:id/accept': 'Accept the risk until a date',
    'POST /findings/:id/reopen': 'Withdraw that acceptance',
    'GET /resilience': "A service's score, passes and tested edges",
    'GET /gate': 'Whether a service has a fresh pass and no open finding',
    'POST /series': 'Test all dependencies, or find a breaking point',
    'GET /series': 'The newest series',
    'GET /series/:id': 'One series',
    'POST /series/:id/stop': 'Stop a series',
  },
  Schedules: {
    'GET /schedules': 'List schedules',
    'POST /schedules': 'Create a schedule',
    'GET /schedules/:id': 'One schedule',
    'PUT /schedules/:id': 'Change a schedule',
    'DELETE /schedules/:id': 'Delete a schedule',
    'POST /schedules/:id/pause': 'Pause a schedule',
    'POST /schedules/:id/resume': 'Resume a schedule',
    'GET /schedules/:id/firings': "A schedule's firings and skips",
    'POST /schedule-previews':
      'The next firings of a schedule that is not saved yet',
    'GET /calendar': "A team's firings and blackouts",
    'GET /blackouts': 'List blackout windows',
    'POST /blackouts': 'Create a blackout window',
    'DELETE /blackouts/:id': 'Delete a blackout window',
  },
  Campaigns: {
    'POST /campaign-previews': 'The runs that a campaign would have',
    'POST /campaigns': 'Start a campaign',
    'GET /campaigns': 'List campaigns',
    'GET /campaigns/:id': "A campaign's progress, runs and summary",
    'GET /campaigns/:id/runs.csv': 'Its runs as CSV',
    'GET /campaigns/:id/comparison': 'Compare it with another campaign',
    'POST /campaigns/:id/pause': 'Pause a campaign',
    'POST /campaigns/:id/resume': 'Resume a campaign',
    'POST /campaigns/:id/stop': 'Stop a campaign',
  },
};
