import { globSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import vue from '@vitejs/plugin-vue';
import { defineConfig } from 'electron-vite';
import { build, type Plugin, type Rolldown } from 'vite';

/** Libraries of a hundred files and more. Opening those took half the time of a small command. */
const IN_ONE_FILE = ['zod', '@stdlib/stats-base-dists-t-cdf', '@stdlib/stats-base-dists-t-quantile'];

const inOneFile: Plugin = {
  name: 'libraries in one file',
  enforce: 'pre',
  resolveId: (id) => (IN_ONE_FILE.includes(id) ? `\0${id}` : undefined),
  async load(id) {
    if (!IN_ONE_FILE.some((name) => id === `\0${name}`)) return undefined;
    const { output } = (await build({
      ...{ configFile: false, logLevel: 'warn', ssr: { noExternal: true } },
      build: { ssr: fileURLToPath(import.meta.resolve(id.slice(1))), write: false, minify: true },
    })) as Rolldown.RolldownOutput;
    return output[0].code;
  },
};

export default defineConfig({
  main: {
    plugins: [inOneFile],
    build: {
      // Optional dependencies are bundled unless named, and a bundle cannot hold a native module.
      externalizeDeps: { include: ['onnxruntime-node'], exclude: IN_ONE_FILE },
      rolldownOptions: {
        input: [
          'main/desktop/index.ts',
          'main/cli/bin.ts',
          'main/cli/index.ts',
          ...globSync('main/**/*.{worker,process}.ts'),
        ],
        checks: { bundlerTimings: false },
        preserveEntrySignatures: 'strict',
        // The output mirrors the source, so that `siblingModule` finds a worker in either.
        output: {
          format: 'es',
          preserveModules: true,
          preserveModulesRoot: 'main',
          entryFileNames: '[name].js',
        },
      },
    },
  },
  preload: {
    build: {
      // A sandboxed preload script cannot be an ES module.
      rolldownOptions: { input: 'preload/index.ts', output: { format: 'cjs', entryFileNames: 'index.cjs' } },
    },
  },
  renderer: {
    root: 'renderer',
    plugins: [vue()],
    build: {
      minify: true,
      chunkSizeWarningLimit: 1000,
      assetsInlineLimit: 0,
      rolldownOptions: { input: 'renderer/index.html' },
    },
  },
});
