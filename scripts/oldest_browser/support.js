// What the oldest supported browser has, from MDN's compatibility data.

import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
export const OLDEST = "16.5";

const compare = new Intl.Collator("en", { numeric: true }).compare;
const byThen = (version) => Boolean(version) && compare(version.replace("≤", ""), OLDEST) <= 0;

/** Whether Safari on iOS lacks this entry of the data. An unknown entry is not held against it. */
export function lacks(entry, prefix = undefined) {
  if (!entry?.__compat) return false;
  return ![entry.__compat.support.safari_ios].flat().some((support) => {
    const usable = !support.flags && !support.alternative_name && support.prefix === prefix;
    return usable && byThen(support.version_added) && !byThen(support.version_removed);
  });
}
