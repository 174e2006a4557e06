// Finds what a style sheet uses that the oldest browser lacks.

import { readFileSync } from "node:fs";
import { parse, walk } from "css-tree";
import { data, lacks } from "./support.js";

const { properties, selectors, types, "at-rules": atRules } = data.css;
// The data files a unit under its own name, or with its kin.
const UNITS = { ...types.length };
for (const unit of ["h", "w", "i", "b", "min", "max"]) {
  UNITS[`cq${unit}`] = types.length.container_query_length_units;
}
const FUNCTIONS = Object.assign({}, types.gradient, types.image, types.color, types);

/** Where these are ignored, nothing is lost that a player needs. */
const OPTIONAL = new Set([
  "cursor",
  "scrollbar-width",
  "scrollbar-color",
  "content-visibility",
  "contain-intrinsic-height",
  "contain-intrinsic-size",
  "text-wrap",
]);

/** Each is a line's number and a feature's name. */
export function styleFaults(file) {
  const faults = [];
  const fault = (node, name) => faults.push([node.loc.start.line, name]);
  const source = markNesting(readFileSync(file, "utf8"), faults);
  const onParseError = ({ line, message }) => faults.push([line, `what is here: ${message}`]);
  walk(
    parse(source, { positions: true, parseCustomProperty: true, onParseError }),
    function (node) {
      const { type, name } = node;
      if (type === "Declaration") checkDeclaration(node, this.block, fault);
      else if (type === "Atrule" && lacks(atRules[name])) fault(node, `@${name}`);
      else if (type === "Feature" && lacks(atRules.media[name])) fault(node, `@media (${name})`);
      else if (type === "Function" && lacks(FUNCTIONS[name])) fault(node, `${name}()`);
      else if (type === "Dimension" && lacks(UNITS[node.unit]))
        fault(node, `the unit ${node.unit}`);
      else if (type.startsWith("Pseudo") && lacks(selectors[name])) fault(node, `:${name}`);
    },
  );
  return faults;
}

function checkDeclaration(node, block, fault) {
  const { property, value } = node;
  if (OPTIONAL.has(property)) return;
  const entry = properties[property];
  if (lacks(entry)) {
    const twin = block?.children.some((other) => other.property === `-webkit-${property}`);
    if (lacks(entry, "-webkit-")) fault(node, property);
    else if (!twin) fault(node, `${property} without -webkit-${property}`);
    return;
  }
  for (const { type, name } of value.children ?? []) {
    if (type === "Identifier" && lacks(entry?.[name])) fault(node, `${property}: ${name}`);
  }
}

/** Until Safari 17.2, a nested selector must start with a symbol. The parser is stricter still, so
 * each is given an `&` here. */
function markNesting(source, faults) {
  const blanked = source.replace(/\/\*.*?\*\/|"[^"]*"/gs, (text) => text.replace(/./g, " "));
  const withinRule = [false];
  let [marked, copied] = ["", 0];
  for (const { 1: text, 2: mark, index } of blanked.matchAll(/([^{};]*)([{};])/g)) {
    if (mark === "}") withinRule.pop();
    if (mark !== "{") continue;
    const prelude = text.trim();
    const [start, isRule] = [index + text.indexOf(prelude), !prelude.startsWith("@")];
    if (withinRule.at(-1) && isRule) {
      marked += `${source.slice(copied, start)}& `;
      copied = start;
      if (/^[a-z]/i.test(prelude)) {
        const line = source.slice(0, start).split("\n").length;
        faults.push([line, `a nested selector that starts with a name: ${prelude}`]);
      }
    }
    withinRule.push(withinRule.at(-1) || isRule);
  }
  return marked + source.slice(copied);
}
