// For the files at the top. Each package has rules of its own.
module.exports = {
  root: true,
  overrides: [
    {
      files: ['./*.js'],
      extends: 'eslint:recommended',
      env: { node: true, es2022: true },
    },
  ],
};
