// WGSL's syntax as plain data. Comments and empty statements are left out.

/** Offsets in the parsed text. `end` is just after the last character, and `start` is before any attributes. */
export interface Span {
  start: number;
  end: number;
}

/** A name where it is declared, or a member's name. It is no node, since it refers to no declaration. */
export interface Name extends Span {
  text: string;
}

/** Text that `parseLeniently` could not read. It stands for an expression, a function's statements or a declaration. */
export interface Unparsed extends Span {
  kind: 'unparsed';
  /** Every name in it that may refer to a declaration. */
  mentions: Identifier[];
  reason: string;
  /** Where the parser stopped. */
  offset: number;
}

export interface Attribute extends Span {
  kind: 'attribute';
  name: string;
  /** The words in `@builtin`, `@interpolate` and `@diagnostic` are identifiers here, but resolve to nothing. */
  arguments: Expression[];
}

/** A number, `true` or `false`. A minus sign is a unary expression around it. */
export interface Literal extends Span {
  kind: 'literal';
  text: string;
}

/** A use of a name. Types are written this way too: `array<f32, 4>` has two template arguments. */
export interface Identifier extends Span {
  kind: 'identifier';
  name: string;
  templateArguments: Expression[];
}

/** A call of a function, or of a type's constructor. */
export interface Call extends Span {
  kind: 'call';
  callee: Identifier;
  arguments: Expression[];
}

export interface Parenthesized extends Span {
  kind: 'parenthesized';
  inner: Expression;
}

export interface Unary extends Span {
  kind: 'unary';
  operator: '-' | '!' | '~' | '*' | '&';
  operand: Expression;
}

export type ArithmeticOperator = '+' | '-' | '*' | '/' | '%' | '&' | '|' | '^' | '<<' | '>>';
export type BinaryOperator = ArithmeticOperator | '==' | '!=' | '<' | '<=' | '>' | '>=' | '&&' | '||';

export interface Binary extends Span {
  kind: 'binary';
  operator: BinaryOperator;
  left: Expression;
  right: Expression;
}

export interface Index extends Span {
  kind: 'index';
  base: Expression;
  index: Expression;
}

/** A struct's member, or a swizzle. */
export interface MemberAccess extends Span {
  kind: 'member';
  base: Expression;
  member: Name;
}

export type Expression = Literal | Identifier | Call | Parenthesized | Unary | Binary | Index | MemberAccess | Unparsed;

// The span of a statement, declaration or directive includes its ";". The two statements in a `for` header have none.

/** A variable or a named value, at module scope or in a function. */
export interface ValueDeclaration extends Span {
  kind: 'var' | 'let' | 'const' | 'override';
  attributes: Attribute[];
  /** The words in `var<storage, read>`. */
  qualifiers: string[];
  name: Name;
  type: Expression | undefined;
  initializer: Expression | undefined;
}

/** From its attributes, or else its "{", to its "}". */
export interface Block extends Span {
  kind: 'block';
  attributes: Attribute[];
  /** The offset of "{". */
  open: number;
  statements: Statement[];
}

export interface Assignment extends Span {
  kind: 'assignment';
  /** The "+" of "+=". A plain assignment has none. */
  operator: ArithmeticOperator | undefined;
  target: Expression;
  value: Expression;
}

/** `_ = value;` */
export interface PhonyAssignment extends Span {
  kind: 'phony';
  value: Expression;
}

export interface Increment extends Span {
  kind: 'increment';
  operator: '++' | '--';
  target: Expression;
}

export interface CallStatement extends Span {
  kind: 'call-statement';
  call: Call;
}

export interface If extends Span {
  kind: 'if';
  attributes: Attribute[];
  condition: Expression;
  body: Block;
  otherwise: If | Block | undefined;
}

export interface Switch extends Span {
  kind: 'switch';
  attributes: Attribute[];
  selector: Expression;
  /** Those between the selector and "{". */
  bodyAttributes: Attribute[];
  clauses: Clause[];
}

export interface Clause extends Span {
  kind: 'clause';
  /** Without `default`. */
  selectors: Expression[];
  isDefault: boolean;
  body: Block;
}

export interface Loop extends Span {
  kind: 'loop';
  attributes: Attribute[];
  /** A `continuing` is its last statement. */
  body: Block;
}

export interface Continuing extends Span {
  kind: 'continuing';
  /** A `break if` is its last statement. */
  body: Block;
}

export type SimpleStatement = ValueDeclaration | Assignment | PhonyAssignment | Increment | CallStatement;

export interface For extends Span {
  kind: 'for';
  attributes: Attribute[];
  initializer: SimpleStatement | undefined;
  condition: Expression | undefined;
  update: SimpleStatement | undefined;
  body: Block;
}

export interface While extends Span {
  kind: 'while';
  attributes: Attribute[];
  condition: Expression;
  body: Block;
}

export interface Return extends Span {
  kind: 'return';
  value: Expression | undefined;
}

export interface Jump extends Span {
  kind: 'break' | 'continue' | 'discard';
}

export interface BreakIf extends Span {
  kind: 'break-if';
  condition: Expression;
}

export interface ConstAssert extends Span {
  kind: 'const-assert';
  condition: Expression;
}

export type Statement =
  | SimpleStatement
  | Block
  | If
  | Switch
  | Loop
  | Continuing
  | For
  | While
  | Return
  | Jump
  | BreakIf
  | ConstAssert
  | Unparsed;

export interface Parameter extends Span {
  kind: 'parameter';
  attributes: Attribute[];
  name: Name;
  type: Expression;
}

export interface FunctionDeclaration extends Span {
  kind: 'fn';
  attributes: Attribute[];
  name: Name;
  parameters: Parameter[];
  /** The offset of the parameter list's ")". A comma may stand before it. */
  parametersEnd: number;
  returnAttributes: Attribute[];
  returnType: Expression | undefined;
  body: Block;
}

export interface StructMember extends Span {
  kind: 'struct-member';
  attributes: Attribute[];
  name: Name;
  type: Expression;
}

export interface StructDeclaration extends Span {
  kind: 'struct';
  attributes: Attribute[];
  name: Name;
  members: (StructMember | Unparsed)[];
}

export interface AliasDeclaration extends Span {
  kind: 'alias';
  attributes: Attribute[];
  name: Name;
  type: Expression;
}

export interface Directive extends Span {
  kind: 'directive';
  name: 'enable' | 'requires' | 'diagnostic';
  /** The extensions, or a severity and a rule. */
  words: string[];
}

/** What can have a name at module scope. */
export type Declaration = ValueDeclaration | FunctionDeclaration | StructDeclaration | AliasDeclaration;

export type Item = Directive | Declaration | ConstAssert | Unparsed;

export interface Module extends Span {
  kind: 'module';
  text: string;
  /** In source order. */
  items: Item[];
  /** The module-scope declarations. Of two with one name, the later counts. */
  declarations: Map<string, Declaration>;
  /** Every unparsed node in the tree, in source order. */
  unparsed: Unparsed[];
}

export type Node = Module | Item | Statement | Expression | Attribute | Clause | Parameter | StructMember;

type Visit = (child: Node, parent: Node) => void;

/** Visits the nodes directly under one, in source order. */
export function forEachChild(node: Node, visit: Visit): void {
  // Every config's source is walked, and most of its nodes are of these kinds, which need no list.
  switch (node.kind) {
    case 'literal':
      return;
    case 'identifier':
      for (const argument of node.templateArguments) visit(argument, node);
      return;
    case 'binary':
      visit(node.left, node);
      visit(node.right, node);
      return;
  }
  for (const part of partsOf(node)) {
    if (Array.isArray(part)) for (const child of part) visit(child, node);
    else if (part) visit(part, node);
  }
}

export function childrenOf(node: Node): readonly Node[] {
  const children: Node[] = [];
  forEachChild(node, (child) => children.push(child));
  return children;
}

function partsOf(node: Exclude<Node, Literal | Identifier | Binary>): (Node | Node[] | undefined)[] {
  switch (node.kind) {
    case 'break':
    case 'continue':
    case 'discard':
    case 'directive':
      return [];
    case 'index':
      return [node.base, node.index];
    case 'member':
      return [node.base];
    case 'call':
      return [node.callee, node.arguments];
    case 'parenthesized':
      return [node.inner];
    case 'unary':
      return [node.operand];
    case 'unparsed':
      return [node.mentions];
    case 'attribute':
      return [node.arguments];
    case 'var':
    case 'let':
    case 'const':
    case 'override':
      return [node.attributes, node.type, node.initializer];
    case 'block':
      return [node.attributes, node.statements];
    case 'assignment':
      return [node.target, node.value];
    case 'phony':
    case 'return':
      return [node.value];
    case 'increment':
      return [node.target];
    case 'call-statement':
      return [node.call];
    case 'if':
      return [node.attributes, node.condition, node.body, node.otherwise];
    case 'switch':
      return [node.attributes, node.selector, node.bodyAttributes, node.clauses];
    case 'clause':
      return [node.selectors, node.body];
    case 'loop':
      return [node.attributes, node.body];
    case 'continuing':
      return [node.body];
    case 'for':
      return [node.attributes, node.initializer, node.condition, node.update, node.body];
    case 'while':
      return [node.attributes, node.condition, node.body];
    case 'break-if':
    case 'const-assert':
      return [node.condition];
    case 'parameter':
    case 'struct-member':
    case 'alias':
      return [node.attributes, node.type];
    case 'fn':
      return [node.attributes, node.parameters, node.returnAttributes, node.returnType, node.body];
    case 'struct':
      return [node.attributes, node.members];
    case 'module':
      return [node.items];
  }
}

/** Visits a node and all under it, parents first. Where `visit` gives false, that node's children are skipped. */
export function walk(root: Node, visit: (node: Node) => unknown): void {
  const enter = (node: Node): void => {
    if (visit(node) !== false) forEachChild(node, enter);
  };
  enter(root);
}

/** Whether a node, or any under it, passes `test`. It does not look under those that are skipped. */
export function someNode(root: Node, test: (node: Node) => boolean, isSkipped?: (node: Node) => boolean): boolean {
  let isFound = false;
  walk(root, (node) => {
    isFound ||= test(node);
    return !isFound && !isSkipped?.(node);
  });
  return isFound;
}

export function attributeOf({ attributes }: { attributes: Attribute[] }, name: string): Attribute | undefined {
  return attributes.find((attribute) => attribute.name === name);
}

export function withoutParentheses(expression: Expression): Expression {
  return expression.kind === 'parenthesized' ? withoutParentheses(expression.inner) : expression;
}
