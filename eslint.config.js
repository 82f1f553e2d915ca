import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['target/'] },
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-shadow': 'error', 'no-var': 'error', 'prefer-const': 'error' } },
  { ignores: ['src/**'], languageOptions: { globals: globals.nodeBuiltin } },
  // The browser tests hand functions to the page.
  { files: ['src/**/*.js', 'tests/browser/*.js'], languageOptions: { globals: globals.browser } },
];
