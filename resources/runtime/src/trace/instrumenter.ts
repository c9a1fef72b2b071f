/** Rewrites a script so that it calls the functions of hooks.ts. Every line keeps its number. */
import { parse, type AnyNode, type CallExpression, type Comment, type NewExpression } from 'acorn';
import type { SourceScript } from '../page.ts';
import { addSite, type Logic, type Scope, type Site } from './sites.ts';
import { FUNCTION_MARKER, PURE_FUNCTION_NAMES } from './speculation.ts';
import * as syntax from './syntax.ts';

/** The global name of `hooks`. */
export const HOOKS = '$carom';

const MAX_REFERENCE_COUNT = 10;
const POINTER_PATTERN = /\bmouse[XY]\b/;
const SKIP_EFFECT = `${HOOKS}.speculation.isSpeculating && ${HOOKS}.skipEffect() ? void 0 :`;

type Wrapper = (code: string) => string;
/** The source of each member's result. An empty one is left out. */
type ScopeSource = { [Name in keyof Scope]?: string };

function formatScope(members: ScopeSource): string {
  const entries = Object.entries(members).filter(([, code]) => code);
  const code = entries.map(([name, result]) => `${name}: ($values) => (${result})`).join();
  return `() => ({${code.replaceAll(/[\n\r\u2028\u2029]/g, ' ')}})`;
}

function getCalleeName({ callee }: CallExpression | NewExpression): string {
  const name = callee.type === 'MemberExpression' && !callee.computed ? callee.property : callee;
  return name.type === 'Identifier' ? name.name : '';
}

function hasComparison(node: AnyNode): boolean {
  const inner = syntax.removeParentheses(node);
  const isLogical = inner.type === 'LogicalExpression' || (inner.type === 'UnaryExpression' && inner.operator === '!');
  return isLogical ? syntax.listChildren(inner).some(hasComparison) : syntax.isComparison(inner);
}

class Instrumenter {
  readonly #script: SourceScript;
  readonly #program: AnyNode;
  /** The source with spaces for its comments, so that any part of it can be put on one line. */
  readonly #source: string;
  readonly #codes = new Map<AnyNode, string>();
  /** What a node's parent puts around it, outermost first. */
  readonly #wrappers = new Map<AnyNode, Wrapper[]>();
  readonly #conditionSites = new Map<AnyNode, Site>();

  constructor(script: SourceScript) {
    const comments: Comment[] = [];
    const { source } = (this.#script = script);
    this.#program = parse(source, {
      ecmaVersion: 'latest',
      locations: true,
      preserveParens: true,
      onComment: comments,
    });
    const parts = comments.flatMap(({ start, end }, index) => [
      source.slice(comments[index - 1]?.end ?? 0, start),
      source.slice(start, end).replaceAll(/./g, ' '),
    ]);
    this.#source = parts.join('') + source.slice(comments.at(-1)?.end ?? 0);
  }

  renderProgram(): string {
    return this.#render(this.#program);
  }

  #getText(node: AnyNode): string {
    return this.#source.slice(node.start, node.end);
  }

  #addSite(kind: Site['kind'], node: AnyNode): Site {
    const { url, firstLine, source } = this.#script;
    return addSite(kind, url, firstLine + node.loc!.start.line - 1, source.slice(node.start, node.end), node.start);
  }

  #wrap(node: AnyNode, wrapper: Wrapper): void {
    this.#wrappers.set(node, [...(this.#wrappers.get(node) ?? []), wrapper]);
  }

  /** Returns the code of `node` without its parent's wrappers. */
  #render(node: AnyNode): string {
    if (!this.#codes.has(node)) {
      syntax.listChildren(node);
      const wrapper = this.#visitNode(node);
      const code = this.#renderRange(node.start, node.end, syntax.listChildren(node));
      this.#codes.set(node, wrapper?.(code) ?? code);
    }
    return this.#codes.get(node)!;
  }

  #renderRange(start: number, end: number, nodes: AnyNode[]): string {
    let code = '';
    for (const node of nodes) {
      const innerCode = this.#render(node);
      code += this.#source.slice(start, node.start);
      code += (this.#wrappers.get(node) ?? []).reduceRight((inner, wrapper) => wrapper(inner), innerCode);
      start = node.end;
    }
    return code + this.#source.slice(start, end);
  }

  /** Registers wrappers for the children of `node`, and returns its own. */
  #visitNode(node: AnyNode): Wrapper | undefined {
    if (syntax.isFunction(node) && !node.generator) this.#wrap(node.body, (code) => FUNCTION_MARKER + code);
    switch (node.type) {
      case 'IfStatement': {
        const site = this.#addCondition('branch', node.test);
        return (code) => {
          const nestedIf = syntax.findNestedIf(node);
          site.nestedSite = nestedIf && this.#conditionSites.get(nestedIf.test);
          return ` try {${code}} finally {${HOOKS}.leaveBranch(${site.id});}`;
        };
      }
      case 'ConditionalExpression':
        this.#addCondition('condition', node.test);
        return undefined;
      case 'ForStatement':
      case 'WhileStatement':
      case 'DoWhileStatement':
        if (node.test) this.#addCondition('loop', node.test);
        return undefined;
      case 'ForOfStatement': {
        const { id } = this.#addSite('loop', node.right);
        this.#wrap(node.right, (code) => ` ${HOOKS}.iterate(${id}, ${code})`);
        return undefined;
      }
      case 'ReturnStatement':
        return this.#addBooleanValue(node.argument);
      case 'ArrowFunctionExpression':
        return this.#addBooleanValue(node.body);
      case 'VariableDeclarator':
        if (node.init) this.#wrap(node.init, this.#addWrite('declaration', node, node.init));
        return this.#addBooleanValue(node.init);
      case 'AssignmentExpression':
        this.#addBooleanValue(node.right);
        return this.#addWrite('assignment', node, node.right, node.left);
      case 'UpdateExpression':
        return this.#addWrite('assignment', node, node.argument, node.argument);
      case 'ExpressionStatement':
        if (node.expression.type === 'BinaryExpression')
          this.#wrap(node.expression, this.#addWrite('unusedValue', node.expression, node.expression));
        return undefined;
      case 'CallExpression':
      case 'NewExpression':
        return this.#addCall(node);
      case 'UnaryExpression':
      case 'ChainExpression': {
        const hasEffect =
          node.type === 'UnaryExpression' ? node.operator === 'delete' : node.expression.type === 'CallExpression';
        return hasEffect ? (code) => ` ${HOOKS}.passValue(${SKIP_EFFECT} ${code})` : undefined;
      }
      default:
        return undefined;
    }
  }

  #formatReferences(references: AnyNode[]): string {
    const formatReference = (node: AnyNode): string => {
      const text = this.#getText(node);
      if (node.type !== 'MemberExpression') return `[null, "${text}", ${text}]`;
      const key = this.#getText(node.property);
      return `[${this.#getText(node.object)}, ${node.computed ? key : `"${key}"`}, ${text}]`;
    };
    return `[${references.map(formatReference).join()}]`;
  }

  /** Returns the members that every site has, for the references in `nodes`. */
  #describeReads(site: Site, nodes: AnyNode[]): ScopeSource {
    const references = nodes.flatMap(syntax.findReferences).slice(0, MAX_REFERENCE_COUNT);
    const listPath = (node: AnyNode): string[] => [
      ...(node.type === 'MemberExpression' ? listPath(node.object) : []),
      this.#getText(node),
    ];
    site.readTexts = references.map((node) => this.#getText(node));
    const paths = references.map((node) => `[${listPath(node).join()}]`);
    const owner = syntax.listAncestors(nodes[0] ?? this.#program).find((node) => /^Function/.test(node.type));
    // `this` is an error before super().
    if (owner && !/\bsuper\s*\(/.test(this.#getText(owner))) paths.push('[this]');
    return { getObjectPaths: `[${paths.join()}]`, getReads: this.#formatReferences(references) };
  }

  #addBooleanValue(node: AnyNode | null | undefined): undefined {
    if (node && hasComparison(node)) this.#addCondition('condition', node);
  }

  #addCondition(kind: Site['kind'], test: AnyNode): Site {
    const site = this.#addSite(kind, test);
    this.#conditionSites.set(test, site);
    this.#wrap(test, (code) => {
      const definitions = syntax.findDefinitions(test);
      const scope = this.#describeReads(site, [test, ...definitions.map(({ value }) => value)]);
      if (kind !== 'loop' && syntax.isCopyable(test)) {
        const operands = syntax.listLeafOperands(test);
        const [statement] = syntax.listAncestors(test);
        for (let inner = syntax.findNestedIf(statement); inner; inner = syntax.findNestedIf(inner)) {
          this.#render(inner); // Registers the parents and the wrappers of its nodes.
          operands.push(...syntax.listLeafOperands(inner.test));
        }
        scope.evaluateLeaves = `[${operands.map((nodes) => `[${nodes.map((node) => `(${this.#render(node)})`).join()}]`).join()}]`;
        scope.evaluateCondition = this.#formatPointerTest(test, definitions);
      }
      return ` ${HOOKS}.finishCondition(${site.id}, ${HOOKS}.startCondition(), (${code}), ${formatScope(scope)})`;
    });
    site.logic = this.#addLeaves(site, test);
    return site;
  }

  #addLeaves(condition: Site, node: AnyNode): Logic {
    const addChild = (child: AnyNode): Logic => this.#addLeaves(condition, child);
    if (node.type === 'ParenthesizedExpression') return addChild(node.expression);
    if (node.type === 'UnaryExpression' && node.operator === '!') return ['!', addChild(node.argument)];
    if (node.type === 'LogicalExpression' && node.operator !== '??')
      return [node.operator, addChild(node.left), addChild(node.right)];
    const leaf = this.#addSite('leaf', node);
    leaf.readTexts = syntax.findReferences(node).map((reference) => this.#getText(reference));
    this.#wrap(node, (code) => ` ${HOOKS}.setLeaf(${leaf.id}, (${code}))`);
    if (syntax.isComparison(node)) {
      leaf.name = node.operator;
      this.#wrap(node.left, (code) => ` ${HOOKS}.setLeft(${leaf.id}, ${code})`);
      this.#wrap(node.right, (code) => ` ${HOOKS}.setRight(${leaf.id}, ${code})`);
    }
    return condition.leaves.push(leaf) - 1;
  }

  /** Returns `test` within those of `definitions` that the pointer may affect, or nothing if it cannot affect `test`. */
  #formatPointerTest(test: AnyNode, definitions: syntax.Definition[]): string {
    const parameters = syntax.listAncestors(test).find(syntax.isFunction)?.params ?? [];
    const affectedNames = new Set(parameters.flatMap((node) => (node.type === 'Identifier' ? [node.name] : [])));
    const isAffected = (node: AnyNode): boolean =>
      POINTER_PATTERN.test(this.#getText(node)) ||
      syntax.listIdentifiers(node).some((name) => affectedNames.has(name)) ||
      syntax
        .walkNodes(node)
        .some((call) => call.type === 'CallExpression' && !PURE_FUNCTION_NAMES.has(getCalleeName(call)));
    const bindings = parameters.flatMap((node, index) =>
      node.type === 'Identifier' ? [[node.name, `$values ? $values[${index}] : ${node.name}`]] : [],
    );
    for (const { name, value } of definitions.filter(({ name, value }) => isAffected(value) && affectedNames.add(name)))
      bindings.push([name, this.#render(value)]);
    if (!isAffected(test)) return '';
    return bindings.reduceRight((code, [name, value]) => `((${name}) => ${code})(${value})`, `(${this.#render(test)})`);
  }

  #addWrite(kind: Site['kind'], node: AnyNode, value: AnyNode, target?: AnyNode): Wrapper {
    const isLocal = !target || (target.type === 'Identifier' && syntax.isLocalName(node, target.name));
    const guardEffect = (code: string): string => (isLocal ? `(${code})` : `${SKIP_EFFECT} (${code})`);
    // A function or a class takes its name from a direct assignment.
    if (syntax.isFunction(value) || value.type === 'ClassExpression')
      return (code) => (isLocal ? code : ` ${HOOKS}.passValue(${guardEffect(code)})`);
    const site = this.#addSite(kind, node);
    const targets = (target?.type === 'ArrayPattern' ? target.elements : [target]).flatMap((item) =>
      item && syntax.isReference(item) ? [item] : [],
    );
    site.name = node.type === 'VariableDeclarator' ? this.#getText(node.id) : 'operator' in node ? node.operator : '';
    site.targetTexts = targets.map((item) => this.#getText(item));
    return (code) => {
      const choice = syntax.removeParentheses(value);
      if (choice.type === 'ConditionalExpression') site.guard = this.#conditionSites.get(choice.test);
      const scope = formatScope({ ...this.#describeReads(site, [value]), getTargets: this.#formatReferences(targets) });
      return ` ${HOOKS}.finishWrite(${HOOKS}.startWrite(${site.id}, ${scope}), ${guardEffect(code)})`;
    };
  }

  #addCall(node: CallExpression | NewExpression): Wrapper | undefined {
    const { callee, arguments: values } = node;
    const ancestors = [...syntax.listAncestors(node)];
    // A wrapper would change what an optional chain skips, or what `new` constructs.
    const isFragile = (ancestor: AnyNode): boolean =>
      (ancestor.type === 'ChainExpression' && this.#getText(node).includes('?.')) ||
      (ancestor.type === 'NewExpression' && node.end <= ancestor.callee.end);
    if (ancestors.some(isFragile) || node.end === callee.end) return undefined;
    const site = this.#addSite('call', node);
    site.name = getCalleeName(node);
    site.isStatement = ancestors[0].type === 'ExpressionStatement';
    const branch = ancestors.find((ancestor) => ancestor.type === 'IfStatement');
    site.guard = branch && this.#conditionSites.get(branch.test);
    return () => {
      const receiver = callee.type === 'MemberExpression' ? callee.object : undefined;
      const argumentsStart = this.#source.indexOf('(', callee.end) + 1;
      const argumentsCode = this.#renderRange(argumentsStart, node.end - 1, values);
      const scope = this.#describeReads(site, [node]);
      if (receiver && syntax.isReference(receiver)) site.targetTexts = [(scope.getReceiver = this.#getText(receiver))];
      if (values.every(syntax.isCopyable) && values.some((value) => POINTER_PATTERN.test(this.#getText(value))))
        scope.evaluateArguments = `[${argumentsCode}]`;
      const call =
        this.#renderRange(node.start, argumentsStart, [callee]) +
        `...${HOOKS}.startCall(${site.id}, [${argumentsCode}], ${formatScope(scope)}))`;
      return ` ${HOOKS}.finishCall(${site.id}, ${this.#formatCallGuard(node, site.name)} ${call})`;
    };
  }

  /** Speculation skips a call unless it is pure or instrumented. Vector arithmetic is pure on a new vector. */
  #formatCallGuard({ callee }: CallExpression | NewExpression, name: string): string {
    const text = this.#getText(callee).replaceAll(/\s+/g, ' ');
    const isVectorArithmetic = /^(add|sub|mult|div|rotate|normalize)$/.test(name) && /Vector\b|\bcopy\(/.test(text);
    if (PURE_FUNCTION_NAMES.has(name) || isVectorArithmetic) return '';
    if (!syntax.isReference(callee)) return SKIP_EFFECT;
    return SKIP_EFFECT.replace('&&', () => `&& !${HOOKS}.isInstrumented(${text}) &&`);
  }
}

/** Libraries, and scripts with a syntax error for the engine to report, are returned as they are. */
export function instrumentScript(script: SourceScript): string {
  const maxSourceLength = 300_000;
  if (script.source.length > maxSourceLength || /\.min\.js$|\/p5\.[^/]*$|\/libraries\//.test(script.url))
    return script.source;
  try {
    return new Instrumenter(script).renderProgram();
  } catch (error) {
    if (error instanceof SyntaxError) return script.source;
    throw error;
  }
}
