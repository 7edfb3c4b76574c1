const { availableParallelism } = require('node:os');

const swc = require.resolve('@backstage/cli/config/jestSwcTransform');
const {
  getJestEnvironment,
} = require('@backstage/cli/config/getJestEnvironment');

const common = {
  modulePathIgnorePatterns: [
    '<rootDir>/(toolchain|\\.faultline|dist-types)/',
    '<rootDir>/[^/]+/[^/]+/dist/',
  ],
  roots: ['packages', 'plugins', 'examples', 'test'],
};

const node = {
  ...common,
  testEnvironment: 'node',
  transform: {
    // `import()` is kept, because the Kubernetes client is an ES module.
    '\\.ts$': [
      swc,
      {
        module: { ignoreDynamic: true },
        jsc: { target: 'es2022', parser: { syntax: 'typescript' } },
      },
    ],
  },
};

module.exports = {
  // A limit for hung tests only: no test measures speed.
  testTimeout: 120_000,
  // Many tests wait for a drill, so two cores serve three.
  maxWorkers: Math.max(3, availableParallelism() - 1),
  // A worker keeps every file's modules, and near its heap's limit does little but collect garbage.
  workerIdleMemoryLimit: '1GB',
  projects: [
    {
      ...node,
      displayName: 'node',
      testMatch: [
        '<rootDir>/{packages,plugins,examples}/**/*.test.ts',
        '<rootDir>/test/sandbox/**/*.test.ts',
        '<rootDir>/test/docs/**/*.test.ts',
        '<rootDir>/test/plugins/**/*.test.ts',
      ],
      testPathIgnorePatterns: [
        '/node_modules/',
        '<rootDir>/plugins/chaos/',
        '<rootDir>/packages/app/',
      ],
    },
    {
      ...common,
      displayName: 'frontend',
      testMatch: [
        '<rootDir>/{plugins/chaos,packages/app}/src/**/*.test.{ts,tsx}',
      ],
      testEnvironment: getJestEnvironment(),
      // Loads ES module packages through the transforms below, as Backstage's own set-up does.
      runtime: require.resolve('@backstage/cli/config/jestCachingModuleLoader'),
      setupFilesAfterEnv: ['@testing-library/jest-dom'],
      moduleNameMapper: { '\\.css$': require.resolve('jest-css-modules') },
      transformIgnorePatterns: [
        '/node_modules/(@material-ui|ajv|core-js|jest-.*|jsdom|react|react-dom|highlight\\.js|prismjs|react-use/lib)/',
      ],
      transform: {
        '\\.(svg|png)$': require.resolve(
          '@backstage/cli/config/jestFileTransform',
        ),
        '\\.[cm]?js$': [swc, { jsc: { parser: { syntax: 'ecmascript' } } }],
        '\\.tsx?$': [
          swc,
          {
            jsc: {
              parser: { syntax: 'typescript', tsx: true },
              transform: { react: { runtime: 'automatic' } },
            },
          },
        ],
      },
    },
    {
      ...node,
      displayName: 'cluster',
      testMatch: ['<rootDir>/test/cluster/**/*.test.ts'],
    },
    {
      ...node,
      displayName: 'engines',
      testMatch: ['<rootDir>/test/engines/**/*.test.ts'],
    },
    {
      ...node,
      displayName: 'applications',
      testMatch: ['<rootDir>/test/applications/**/*.test.ts'],
    },
    {
      ...node,
      displayName: 'browser',
      testMatch: ['<rootDir>/test/browser/**/*.test.ts'],
    },
  ],
};
