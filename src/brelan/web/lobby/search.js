// Finding a game by any of its names.

/** @import {GameInfo} from "../lib/protocol.js" */

/** Text without case, accents or punctuation. @param {string} text */
export function fold(text) {
  const bare = text.replace(/['`´ʹ-ʿ‘’‛′＇]/gu, "").normalize("NFKD");
  return bare
    .replace(/\p{M}/gu, "")
    .replaceAll("&", " and ")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

/**
 * A game's best rank for a query (lower is better), and the alias that matched.
 * @param {GameInfo} game
 * @param {string} query folded
 */
export function match(game, query) {
  const ranks = [game.name, ...game.other_names, game.id].map((name, place) => {
    const folded = fold(name);
    const tests = [
      folded === query,
      folded.startsWith(query),
      folded.replaceAll(" ", "").includes(query.replaceAll(" ", "")),
      query.split(" ").every((word) => folded.includes(word)),
    ];
    const alias = place === 0 || name === game.id ? "" : name;
    const rank = tests.includes(true) ? 2 * tests.indexOf(true) + (alias ? 1 : 0) : Infinity;
    return { game, rank, alias };
  });
  return ranks.reduce((best, next) => (next.rank < best.rank ? next : best));
}
