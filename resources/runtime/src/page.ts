/** Parses the sketch's page, and finds its scripts. */
import { parse, serialize, type DefaultTreeAdapterTypes as Html } from 'parse5';
import { failRun, findUndefinedName, missingLibraries, reportWarning } from './diagnostics.ts';
import { encodePath, findFile, resolveUrl, setPagePath } from './files.ts';
import { configuration, decodeText, native, SKETCH_ORIGIN } from './host.ts';

export interface SourceScript {
  kind: 'source';
  source: string;
  url: string;
  firstLine: number;
}

/** Carom supplies p5.js and p5.sound itself. */
export type Script = SourceScript | { kind: 'p5'; namesVersion2: boolean } | { kind: 'sound' };

export interface Page {
  /** Has `<html>`, `<head>` and `<body>`, as a browser would add them. */
  html: string;
  url: URL;
  scripts: Script[];
}

function* findScriptElements(parent: Html.ParentNode): Generator<Html.Element> {
  for (const node of parent.childNodes) {
    if (node.nodeName === 'script') yield node;
    else if ('childNodes' in node) yield* findScriptElements(node);
  }
}

function getAttribute(element: Html.Element, name: string): string | undefined {
  return element.attrs.find((attribute) => attribute.name === name)?.value.trim();
}

function loadExternalScript(src: string): Script[] {
  const { origin, pathname, href } = resolveUrl(src);
  if (/\/p5\.sound(\.min)?\.js$/.test(pathname)) return [{ kind: 'sound' }];
  if (/\/p5\.dom(\.min)?\.js$/.test(pathname)) return []; // Part of p5.js since 1.0.
  // A library from another host is replaced by a file of that name beside the page.
  const localUrl = resolveUrl(origin === SKETCH_ORIGIN ? href : `./${pathname.split('/').pop()}`);
  const content = findFile(localUrl.pathname);
  if (/\/p5((\.min)?\.js|@[\d.]+)$/.test(pathname)) {
    const banner = content ? decodeText(content.bytes) : '';
    return [{ kind: 'p5', namesVersion2: /p5(@|\.js\/|\.js v)2\b/.test(pathname + banner) }];
  }
  if (content) return [{ kind: 'source', source: decodeText(content.bytes), url: localUrl.href, firstLine: 1 }];
  if (origin !== SKETCH_ORIGIN) missingLibraries.push(src);
  reportWarning(origin === SKETCH_ORIGIN ? 'missingFile' : 'missingLibrary', src);
  return [];
}

function loadScript(element: Html.Element, pageUrl: string): Script[] {
  const type = getAttribute(element, 'type')?.toLowerCase() ?? '';
  const firstLine = element.sourceCodeLocation?.startTag?.endLine ?? 1;
  if (type === 'module') failRun('module', '', `${pageUrl}:${firstLine}`);
  if (!/^$|(java|ecma)script$/.test(type)) return [];
  const src = getAttribute(element, 'src');
  if (src !== undefined) return loadExternalScript(src);
  return [{ kind: 'source', source: serialize(element), url: pageUrl, firstLine }];
}

function readPageText(): string {
  const { pagePath, scriptPaths } = configuration;
  if (pagePath) return decodeText(findFile(encodePath(pagePath))?.bytes ?? new Uint8Array());
  return ['p5.js', 'p5.sound.js', ...scriptPaths].map((path) => `<script src="${encodePath(path)}"></script>`).join('');
}

export function loadPage(): Page {
  const url = setPagePath(configuration.pagePath);
  const tree = parse(readPageText(), { sourceCodeLocationInfo: true });
  const isDeferred = (element: Html.Element): number =>
    Number(getAttribute(element, 'defer') !== undefined && getAttribute(element, 'src') !== undefined);
  const elements = [...findScriptElements(tree)].sort((first, second) => isDeferred(first) - isDeferred(second));
  return { html: serialize(tree), url, scripts: elements.flatMap((element) => loadScript(element, url.href)) };
}

export function selectP5Version(scripts: Script[]): number {
  const needsVersion2 = (script: Script): boolean =>
    script.kind === 'source'
      ? /^[^/\n]*(async\s+function\s+setup\b|\bsetup\s*=\s*async\b)/m.test(script.source)
      : script.kind === 'p5' && script.namesVersion2;
  return scripts.some(needsVersion2) ? 2 : 1;
}

/** Also locates a name that an earlier script has declared, which the engine reports without a position. */
export function evaluateSource({ source, url, firstLine }: SourceScript): void {
  try {
    native.evaluateScript(source, url, firstLine);
  } catch (exception) {
    // A page often starts a library, such as one that colors its code listing, that the sketch does not need.
    const isPageScript = !url.endsWith('.js') && !/\b(setup|draw|getContext)\b/.test(source);
    if (isPageScript && missingLibraries.length > 0 && findUndefinedName(exception)) return;
    const [, name] = /^SyntaxError: Can't create duplicate variable.*: '(.+)'$/.exec(String(exception)) ?? [];
    if (!name) throw exception;
    const declaration = new RegExp(`^(let|const|var|class|function)\\s+${name.replaceAll('$', '\\$')}\\b`);
    const lineIndex = source.split('\n').findIndex((line) => declaration.test(line.trim()));
    failRun('redeclaration', name, `${url}:${firstLine + Math.max(lineIndex, 0)}`);
  }
}
