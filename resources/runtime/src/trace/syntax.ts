/** Queries on an acorn tree that was parsed with `preserveParens`. */
import type { AnyNode, BinaryExpression, Expression, IfStatement } from 'acorn';
import { findBoundNames } from '../variables.ts';

export interface Definition {
  name: string;
  value: Expression;
}

const parents = new WeakMap<AnyNode, AnyNode>();

/** Returns the children in source order. Those of a shorthand property overlap, so only the longer is listed. */
export function listChildren(node: AnyNode): AnyNode[] {
  const isNode = (value: unknown): value is AnyNode => typeof value === 'object' && value !== null && 'type' in value;
  const children = Object.values(node).flat().filter(isNode);
  children.sort((first, second) => first.start - second.start || second.end - first.end);
  for (const child of children) parents.set(child, node);
  return children.filter((child, index) => index === 0 || child.start >= children[index - 1].end);
}

/** Requires that `listChildren()` has been called for each ancestor. */
export function* listAncestors(node: AnyNode): Generator<AnyNode> {
  for (let parent = parents.get(node); parent; parent = parents.get(parent)) yield parent;
}

export function isFunction(node: AnyNode): node is Extract<AnyNode, { params: unknown }> {
  return 'params' in node;
}

/** Yields `node` and its descendants, except those inside a function. */
export function* walkNodes(node: AnyNode): Generator<AnyNode> {
  yield node;
  if (!isFunction(node)) for (const child of listChildren(node)) yield* walkNodes(child);
}

export function removeParentheses(node: AnyNode): AnyNode {
  return node.type === 'ParenthesizedExpression' ? removeParentheses(node.expression) : node;
}

export function isComparison(node: AnyNode): node is BinaryExpression {
  return node.type === 'BinaryExpression' && /^([<>]=?|[=!]==?)$/.test(node.operator);
}

/** Whether `node` is a variable, `this` or a chain of members, which can be read again with no side effect. */
export function isReference(node: AnyNode): boolean {
  const isIndex = (index: AnyNode): boolean =>
    index.type === 'BinaryExpression' || index.type === 'ParenthesizedExpression'
      ? listChildren(index).every(isIndex)
      : index.type === 'Literal' || isReference(index);
  if (node.type !== 'MemberExpression') return node.type === 'Identifier' || node.type === 'ThisExpression';
  return isReference(node.object) && (!node.computed || isIndex(node.property));
}

/** Returns the longest references that `node` reads. A called function is not one, but its receiver is. */
export function findReferences(node: AnyNode): AnyNode[] {
  if (isReference(node)) return [node];
  if (isFunction(node) || node.type === 'ClassExpression' || node.type === 'MetaProperty') return [];
  if (node.type === 'MemberExpression') return findReferences(node.object);
  if (node.type === 'Property') return findReferences(node.value);
  if (node.type !== 'CallExpression' && node.type !== 'NewExpression')
    return listChildren(node).flatMap(findReferences);
  const receivers = node.callee.type === 'MemberExpression' ? [node.callee.object] : [];
  return [...node.arguments, ...receivers].flatMap(findReferences);
}

/** Whether a copy of `node` can stand on one line, inside an arrow function. */
export function isCopyable(node: AnyNode): boolean {
  return !/^(Await|Yield|Template|Block|Class|Super)/.test(node.type) && listChildren(node).every(isCopyable);
}

export function listIdentifiers(node: AnyNode): string[] {
  return [...walkNodes(node)].flatMap((child) => (child.type === 'Identifier' ? [child.name] : []));
}

/** Whether the innermost function around `node` declares `name`. */
export function isLocalName(node: AnyNode, name: string): boolean {
  const owner = listAncestors(node).find(isFunction);
  if (!owner) return false;
  const variables = walkNodes(owner.body).flatMap((child) => (child.type === 'VariableDeclarator' ? [child.id] : []));
  return [...owner.params, ...variables].some((pattern) => findBoundNames(pattern).some((item) => item === name));
}

function listDefinitions(statement: AnyNode): Definition[] {
  if (statement.type === 'VariableDeclaration')
    return statement.declarations.flatMap(({ id, init }) =>
      id.type === 'Identifier' && init ? [{ name: id.name, value: init }] : [],
    );
  const expression = statement.type === 'ExpressionStatement' ? statement.expression : undefined;
  return expression?.type === 'AssignmentExpression' &&
    expression.operator === '=' &&
    expression.left.type === 'Identifier'
    ? [{ name: expression.left.name, value: expression.right }]
    : [];
}

/** Returns the backward slice of `node`: the earlier definitions in its function that it depends on, in order. */
export function findDefinitions(node: AnyNode): Definition[] {
  const neededNames = new Set(listIdentifiers(node));
  const definitions: Definition[] = [];
  for (const block of listAncestors(node)) {
    if (isFunction(block)) break;
    const statements = block.type === 'BlockStatement' ? block.body.filter(({ end }) => end <= node.start) : [];
    for (const definition of statements.flatMap(listDefinitions).reverse()) {
      if (!neededNames.delete(definition.name) || !isCopyable(definition.value)) continue;
      definitions.unshift(definition);
      for (const name of listIdentifiers(definition.value)) neededNames.add(name);
    }
  }
  return definitions;
}

/** Returns the `if` that is the only statement of `node`, if neither has an `else` and both tests can be copied. */
export function findNestedIf(node: AnyNode | undefined): IfStatement | undefined {
  if (node?.type !== 'IfStatement' || node.alternate) return undefined;
  const statements = node.consequent.type === 'BlockStatement' ? node.consequent.body : [node.consequent];
  const [inner] = statements;
  const isSoleIf = statements.length === 1 && inner.type === 'IfStatement' && !inner.alternate;
  return isSoleIf && isCopyable(node.test) && isCopyable(inner.test) ? inner : undefined;
}

/** Returns the operands of each leaf of the condition `test`: two for a comparison, and otherwise the leaf itself. */
export function listLeafOperands(test: AnyNode): AnyNode[][] {
  const node = removeParentheses(test);
  if (node.type === 'UnaryExpression' && node.operator === '!') return listLeafOperands(node.argument);
  if (node.type === 'LogicalExpression' && node.operator !== '??')
    return [node.left, node.right].flatMap(listLeafOperands);
  return [isComparison(node) ? [node.left, node.right] : [node]];
}
