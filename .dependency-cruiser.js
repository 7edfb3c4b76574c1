/**
 * Each package's folders, lowest first. A folder may import only folders on earlier lines.
 * Tests may import any.
 */
const LAYERS = {
  'plugins/chaos-common': [
    ['faults', 'topology', 'signals', 'environments'],
    ['experiments', 'fixes', 'ranking', 'sweeps'],
    ['constraints', 'diagnosis', 'edges', 'coverage', 'recordings'],
    ['drills', 'files'],
    ['findings', 'proposals', 'schedules', 'setup', 'teams'],
    ['campaigns', 'summaries'],
    ['series'],
    ['api'],
  ],
  'packages/core': [
    ['math', 'text', 'calendar'],
    ['faults', 'topology', 'signals'],
    ['constraints', 'ranking', 'manifests', 'sweeps'],
    ['experiments'],
    ['drills', 'files'],
    ['diagnosis', 'edges', 'coverage', 'fixes'],
    ['findings', 'proposals', 'series'],
    ['campaigns', 'gate', 'reports'],
  ],
  'plugins/chaos-node': [
    ['environments', 'client'],
    ['runners'],
    ['signals', 'load', 'telemetry', 'topology', 'proposals'],
    ['testUtils'],
  ],
  'packages/connectors': [
    ['files', 'time'],
    ['http'],
    ['formats', 'promql'],
    ['signals', 'incidents', 'traces'],
    ['systems/prometheus'],
    [
      'systems/alertmanager',
      'systems/jaeger',
      'systems/loki',
      'systems/metrics',
      'systems/oncall',
      'systems/opsgenie',
      'systems/pagerduty',
      'systems/probes',
      'systems/tempo',
    ],
    ['providers'],
  ],
  'packages/proxy': [['exchanges'], ['faults'], ['control']],
  'packages/workload': [
    ['profiles', 'transports'],
    ['grpc', 'plans'],
    ['mix'],
    ['generator'],
    ['k6'],
    ['drivers', 'scripts'],
    ['sweeps'],
  ],
  'plugins/chaos': [
    ['translations'],
    ['api', 'format'],
    ['hooks'],
    ...[
      ['common'],
      ['constraints', 'ranking', 'safety', 'series', 'signals', 'sweeps'],
      ['campaigns', 'drills', 'schedules', 'setup', 'topology'],
      ['diagnosis', 'experiments'],
      ['findings', 'outages', 'proposals'],
      ['coverage', 'reports', 'search', 'teams'],
      ['page', 'service'],
    ].map(subjects => subjects.map(subject => `components/${subject}`)),
  ],
  'plugins/chaos-backend': [
    ['platform'],
    ['access', 'notifications', 'scm', 'signals', 'topology'],
    ['api'],
    ['telemetry'],
    ['environments'],
    ['constraints', 'ranking'],
    ['preflight'],
    ['experiments'],
    ['drills'],
    ['files'],
    ['gate'],
    ['diagnosis', 'findings', 'coverage'],
    ['outages', 'proposals', 'series', 'sweeps'],
    ['campaigns', 'schedules', 'teams'],
    ['actions', 'fixes', 'setup', 'summaries'],
  ],
};

const TESTS = '\\.test\\.tsx?$|/__testUtils__/|/__fixtures__/';

const layerRules = Object.entries(LAYERS).flatMap(([root, layers]) => [
  ...layers.map((folders, index) => ({
    name: 'imports-only-lower-folders',
    severity: 'error',
    from: { path: `^${root}/src/(${folders.join('|')})/` },
    to: {
      path: `^${root}/src/.+/`,
      pathNot: `^${root}/src/(${['$1', ...layers.slice(0, index).flat()].join(
        '|',
      )})/`,
    },
  })),
  {
    name: 'folder-has-a-layer',
    severity: 'error',
    from: {
      path: `^${root}/src/.+/`,
      pathNot: `^${root}/src/(${layers.flat().join('|')})/`,
    },
    to: {},
  },
]);

module.exports = {
  forbidden: [
    { name: 'no-cycle', severity: 'error', from: {}, to: { circular: true } },
    ...layerRules,
  ],
  options: {
    includeOnly: '^(packages|plugins)/[^/]+/src/',
    exclude: TESTS,
    tsPreCompilationDeps: true,
  },
};
