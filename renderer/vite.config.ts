import { defineConfig } from 'vite';

/** React Aria's own phrases in the thirty languages that the window does not speak. */
const OTHER_LANGUAGES =
  /react-(aria|stately|aria-components)\/.*\/intl\/(.*\/)?(?!en-US|zh-CN)[a-z]{2}-[A-Z]{2}\.m?js$/;

export default defineConfig({
  plugins: [
    {
      name: 'two-languages',
      enforce: 'pre',
      load: { filter: { id: OTHER_LANGUAGES }, handler: () => 'export default undefined' },
    },
  ],
  // The libraries' "use client" lines mean nothing without a server.
  build: {
    rolldownOptions: {
      onwarn: (warning, warn) => warning.code === 'MODULE_LEVEL_DIRECTIVE' || warn(warning),
    },
  },
});
