const [common, node] = ['plugin-chaos-common', 'plugin-chaos-node'];
const LIBRARIES = [common, node, 'core', 'connectors', 'workload', 'proxy'];

/** Which of our packages each may import, as in docs/architecture.md. Tests may import any. */
const MAY_IMPORT = {
  'plugins/chaos-common': [],
  'plugins/chaos-node': [common],
  'plugins/chaos': [common],
  'plugins/chaos-backend': LIBRARIES,
  'plugins/chaos-backend-module-*': LIBRARIES,
  'plugins/*-backend-module-chaos': [common, node],
  'packages/core': [common],
  'packages/connectors': [common, node, 'core'],
  'packages/proxy': [common],
  'packages/workload': [common, 'core'],
  'packages/cli': [
    common,
    'core',
    'connectors',
    'workload',
    'proxy',
    'plugin-chaos-backend-module-kubernetes',
  ],
};

const PURE = ['packages/core', 'plugins/chaos-common'];
const NO_INPUT_OR_OUTPUT = {
  group: ['node:*', 'knex', 'undici', '@backstage/backend-*'],
  message: 'This package is pure: pass in what it needs.',
};

const boundaries = Object.entries(MAY_IMPORT).map(([folder, names]) => {
  const ours = {
    group: ['@faultline/*', ...names.map(name => `!@faultline/${name}`)],
    message: `Of our packages, ${folder} may import: ${
      names.join(', ') || 'none'
    }.`,
  };
  return {
    files: [`${folder}/**/*.{ts,tsx,mts}`],
    excludedFiles: ['**/*.test.*', '**/__testUtils__/**'],
    rules: {
      // Backstage's rules, which each package has, replace ESLint's own rule of this name.
      '@typescript-eslint/no-restricted-imports': [
        'error',
        {
          patterns: PURE.includes(folder) ? [ours, NO_INPUT_OR_OUTPUT] : [ours],
        },
      ],
    },
  };
});

module.exports = {
  root: true,
  overrides: [
    {
      files: ['./*.js'],
      extends: 'eslint:recommended',
      env: { node: true, es2022: true },
    },
    ...boundaries,
  ],
};
