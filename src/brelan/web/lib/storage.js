// What this browser keeps in localStorage, including its token.

/** The fallback where storage is blocked. @type {Map<string, string>} */
const memory = new Map();

/** @param {string} key */
export function stored(key) {
  try {
    return localStorage.getItem(`brelan.${key}`) ?? memory.get(key) ?? "";
  } catch {
    return memory.get(key) ?? "";
  }
}

/** @type {(key: string, value: string) => string} */
export function store(key, value) {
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

/** The credential for this browser's seats, so it must never go into a URL. */
export const token = () => stored("token") || store("token", randomHex());
