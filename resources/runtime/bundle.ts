/** Writes runtime.js, and the licenses of the libraries in it, to the directory that is the first argument. */
import { build } from 'esbuild';
import { globSync, readFileSync, writeFileSync } from 'node:fs';

const outputDirectory = process.argv[2];
const { metafile } = await build({
  entryPoints: ['src/main.ts'],
  outfile: `${outputDirectory}/runtime.js`,
  bundle: true,
  minify: true,
  metafile: true,
  external: ['canvas'], // linkedom loads this Node.js module only if it exists.
  logLevel: 'warning',
});

const packageDirectories = new Set(
  Object.keys(metafile.inputs).flatMap((path) => /^.*node_modules\/[^/]+/.exec(path) ?? []),
);
const licenses = globSync([...packageDirectories].map((directory) => `${directory}/{LICENSE,license}*`))
  .sort()
  .map((path) => `${path}\n\n${readFileSync(path, 'utf8')}`);
writeFileSync(`${outputDirectory}/runtime-licenses.txt`, licenses.join('\n\n'));
