// Asking the server, and the little that this browser remembers: its token and its player's name.

/** @typedef {import("./types.js").Catalogue} Catalogue */

/** @typedef {{shared?: boolean, learn?: boolean, winnable?: boolean}} Occasion */

/** Where storage is forbidden, this lasts as long as the page. @type {Map<string, string>} */
const memory = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(`brelan.${key}`) ?? memory.get(key) ?? "";
  } catch {
    return memory.get(key) ?? "";
  }
}

/** @type {(key: string, value: string) => string} */
export function remember(key, value) {
  try {
    localStorage.setItem(`brelan.${key}`, value);
  } catch {
    memory.set(key, value);
  }
  return value;
}

/** 256 random bits, in hexadecimal. */
export function randomHex() {
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** It holds this browser's seats, so it never goes into an address. */
export const token = () => recall("token") || remember("token", randomHex());

/**
 * @param {string} path
 * @param {string} [method]
 * @param {BodyInit} [body]
 * @returns {Promise<any>}
 */
export async function ask(path, method = "GET", body) {
  const headers = { authorization: `Bearer ${token()}` };
  const answer = await fetch(`/api/${path}`, { method, headers, body }).catch(() => {
    throw new Error("The card room cannot be reached. Is its server running?");
  });
  const value = await answer.json().catch(() => null);
  if (answer.ok && value) return value;
  throw new Error(value?.error ?? `The card room could not answer (status ${answer.status}).`);
}

/** @type {Catalogue | undefined} */
let known;

/** @returns {Promise<Catalogue>} */
export async function catalogue() {
  known ??= /** @type {Catalogue} */ (await ask("games"));
  return known;
}

/**
 * Make a table and go to it.
 * @param {string} game
 * @param {Partial<import("./types.js").Terms> & Occasion} [terms]
 */
export async function openTable(game, terms = {}) {
  const wish = { game, name: recall("name") || "Player", ...terms };
  const { id } = await ask("tables", "POST", JSON.stringify(wish));
  location.assign(`/t/${id}`);
}
