import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

export default defineConfig(
  { ignores: ['test-results', 'playwright-report', 'src/api/schema.ts'] },
  js.configs.recommended,
  ts.configs.recommended,
  svelte.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { parserOptions: { parser: ts.parser } },
  },
  {
    files: ['src/rules/**', 'src/bots/**'],
    rules: {
      // The rules and the bots are pure: they know nothing of the page or the network.
      'no-restricted-imports': [
        'error',
        { patterns: [{ regex: '^(svelte|(\\.\\./)+(?!\\.\\./|rules/|knowledge$))' }] },
      ],
    },
  },
);
