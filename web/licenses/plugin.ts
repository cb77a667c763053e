/** Writes the licence notices of everything in the bundle into one file, which ships with it. */
import { existsSync, readFileSync } from 'node:fs';
import type { Plugin } from 'vite';

const NOTICES_FILE = 'third-party-licenses.txt';
const VITE_REPORT = 'licenses.json';

/** Packages published without a licence file. Most share a repository with a package that has one. */
const MISSING_LICENSES: Record<string, string | undefined> = {
  '@graphiql/plugin-doc-explorer': 'node_modules/graphiql/LICENSE',
  '@graphiql/plugin-history': 'node_modules/graphiql/LICENSE',
  'react-compiler-runtime': 'node_modules/react/LICENSE',
  'toggle-selection': 'licenses/toggle-selection.txt',
};

interface BundledPackage {
  name: string;
  version: string;
  text?: string;
}

/** Starts from the report of Vite's `build.license`, and adds what that misses. A missing notice fails the build. */
export function licenseNotices(): Plugin {
  return {
    name: 'license-notices',
    config: () => ({ build: { license: { fileName: VITE_REPORT } } }),
    applyToEnvironment: (environment) => environment.config.consumer === 'client',
    generateBundle: {
      order: 'post',
      handler(_options, bundle) {
        const assets = Object.values(bundle).filter((file) => file.type === 'asset');
        const textOf = (wanted: (fileName: string) => boolean) =>
          assets
            .filter(({ fileName }) => wanted(fileName))
            .map(({ source }) => Buffer.from(source).toString())
            .join('\n');
        const packages: BundledPackage[] = JSON.parse(textOf((name) => name === VITE_REPORT));
        const fonts = fontFamilies(textOf((name) => name.endsWith('.css')));
        const notices = [...packages.map(packageNotice), ...bundlerNotices(), ...fonts.map(fontNotice)];
        delete bundle[VITE_REPORT];
        this.emitFile({ type: 'asset', fileName: NOTICES_FILE, source: notices.join('\n') });
      },
    },
  };
}

const notice = (title: string, text: string) => `## ${title}\n\n${text.trim()}\n`;

function packageNotice({ name, version, text }: BundledPackage): string {
  if (text) return notice(`${name} ${version}`, text);
  const path = MISSING_LICENSES[name];
  if (!path)
    throw new Error(`${name} has no licence file. Add it to MISSING_LICENSES in web/licenses/plugin.ts.`);
  return notice(`${name} ${version}`, readFileSync(path, 'utf8'));
}

/** Vite and Rolldown put small helpers of their own in the bundle, which the report leaves out. */
function bundlerNotices(): string[] {
  // The rest of Vite's file is about its own dependencies, which run only during the build.
  const [vite] = readFileSync('node_modules/vite/LICENSE.md', 'utf8').split('# Licenses of bundled');
  return [notice('vite', vite), notice('rolldown', readFileSync('node_modules/rolldown/LICENSE', 'utf8'))];
}

function fontFamilies(css: string): string[] {
  const rules = css.matchAll(/@font-face\s*{[^}]*?font-family:\s*["']?([^"';}]+)/g);
  return [...new Set([...rules].map(([, family]) => family))].sort();
}

/** GraphiQL embeds fonts in its stylesheet without their licences, so those are kept in `fonts/`. */
function fontNotice(family: string): string {
  const path = `licenses/fonts/${family.toLowerCase().replaceAll(' ', '-')}.txt`;
  if (!existsSync(path)) throw new Error(`The font ${family} is bundled. Put its licence in web/${path}.`);
  return notice(`${family} (font)`, readFileSync(path, 'utf8'));
}
