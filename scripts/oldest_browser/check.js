// Fails if the browser's code uses what the oldest supported iPhone lacks.
//
//     node scripts/oldest_browser/check.js [FOLDER]

import { readdirSync } from "node:fs";
import { relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { scriptFaults } from "./scripts.js";
import { styleFaults } from "./styles.js";
import { OLDEST } from "./support.js";

const root = fileURLToPath(new URL("../..", import.meta.url));
const folder = process.argv[2] ?? resolve(root, "src/brelan/web");
const files = readdirSync(folder, { recursive: true }).map((name) => resolve(folder, name));
const ending = (suffix) => files.filter((file) => file.endsWith(suffix));

const faults = [
  ...ending(".css").flatMap((file) => styleFaults(file).map((fault) => [file, ...fault])),
  ...scriptFaults(ending(".js"), resolve(root, "tsconfig.json")),
];
for (const [file, line, name] of faults) {
  console.error(`${relative("", file)}:${line}: iOS ${OLDEST} lacks ${name}`);
}
process.exitCode = faults.length ? 1 : 0;
