// ESLint runs from the repository's root, so that it reaches `examples/` too. Paths start there.

import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['web/dist/'] },
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-shadow': 'error', 'no-var': 'error', 'prefer-const': 'error' } },
  { ignores: ['web/page/**', 'web/site/engine/**'], languageOptions: { globals: globals.nodeBuiltin } },
  // The browser tests hand functions to the page.
  {
    files: ['web/page/**/*.js', 'web/site/engine/*.js', 'web/tests/{browser,site}/*.js', 'examples/worker_*'],
    languageOptions: { globals: globals.browser },
  },
];
