// Finds the built-in names that scripts use and the oldest browser lacks. TypeScript says which
// interface a name belongs to. Syntax and the language's library are held by tsconfig.json too.

import { SyntaxKind } from "typescript/ast";
import { API } from "typescript/sync";
import { data, lacks } from "./support.js";

const BUILT_IN = { ...data.javascript.builtins, ...data.javascript.builtins.Intl, ...data.api };

/** Every name that some interface lacks, so that the type checker is asked only about those. */
const SUSPECTS = new Set();
for (const [owner, entry] of Object.entries(BUILT_IN)) {
  if (lacks(entry)) SUSPECTS.add(owner);
  for (const [name, member] of Object.entries(entry)) {
    if (lacks(member)) SUSPECTS.add(name.replace(/_static$/, ""));
  }
}

/** Each is a file, a line's number and a feature's name. A use through `?.` is taken as guarded. */
export function scriptFaults(files, config) {
  const api = new API();
  const { compilerOptions } = api.readConfigFile(config).config;
  const { options } = api.parseJsonConfigFileContent(
    { compilerOptions, files },
    { configFileName: config },
  );
  const program = api.createProgram(files, options);
  const { checker } = program.getProject();
  const faults = [];
  for (const file of files) {
    const source = program.getSourceFile(file);
    const visit = (node) => {
      const name = node.kind === SyntaxKind.Identifier && missing(node, checker, program);
      if (name) faults.push([file, source.getLineAndCharacterOfPosition(node.end).line + 1, name]);
      node.forEachChild(visit);
    };
    visit(source);
  }
  api.close();
  return faults;
}

function missing(node, checker, program) {
  const { text: name, parent } = node;
  if (!SUSPECTS.has(name)) return null;
  const member = parent.kind === SyntaxKind.PropertyAccessExpression && parent.name === node;
  const used = member ? parent : node;
  if (used.parent.questionDotToken && used.parent.expression === used) return null;
  const declaration = checker.getSymbolAtLocation(node)?.declarations[0];
  if (
    !declaration ||
    program.getSourceFileMetadataByPath(declaration.path)?.isDefaultLibrary !== true
  )
    return null;
  if (!member) return (lacks(BUILT_IN[name]) || lacks(BUILT_IN.Window[name])) && name;
  const type = checker.getNonNullableType(checker.getTypeAtLocation(parent.expression));
  // The data files a mixin's members under the interfaces that include it.
  const owners = [
    parent.expression.text,
    type.getSymbol()?.name,
    declaration.resolve().parent.name?.text,
  ];
  if (/Element$/.test(owners[1])) owners.push("HTMLElement", "Element");
  for (const owner of owners) {
    const onClass = owner === parent.expression.text && BUILT_IN[owner]?.[`${name}_static`];
    const entry = onClass || BUILT_IN[owner]?.[name];
    if (entry) return lacks(entry) && `${owner}.${name}`;
  }
  return null;
}
