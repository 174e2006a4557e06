// The HTTP API, typed by the declarations that are generated from the server's.

import { stored, token } from "./storage.js";

/**
 * @import * as Api from "./protocol.js"
 * @typedef {(request: Api.Request) => boolean} Send on the socket; false if it is down
 */

export const NOT_SENT = "The connection is lost, so that was not sent.";

/** @type {<T>(path: string, method?: string, body?: BodyInit) => Promise<T>} */
async function request(path, method = "GET", body = undefined) {
  const headers = { authorization: `Bearer ${token()}` };
  const answer = await fetch(`/api/${path}`, { method, headers, body }).catch(() => {
    throw new Error("The card room cannot be reached. Is its server running?");
  });
  const value = await answer.json().catch(() => null);
  if (answer.ok && value) return value;
  const { error } = /** @type {Api.Failure} */ (value ?? {});
  throw new Error(error ?? `The card room could not answer (status ${answer.status}).`);
}

/** @type {(path: string) => Promise<Api.DealPage>} */
export const fetchDeal = (path) => request(path);
/** @type {(game: string) => Promise<Api.RulesPage>} */
export const fetchRules = (game) => request(`games/${game}/rules`);
/** @type {() => Promise<Api.TableSummary[]>} */
export const fetchTables = () => request("tables");
/** @type {(table: string) => Promise<unknown>} */
export const removeTable = (table) => request(`tables/${table}`, "DELETE");
/** @type {(table: string) => Promise<Api.Invitation>} */
export const fetchInvitation = (table) => request(`tables/${table}/invite`);
/** @type {(table: string) => Promise<Api.MatchRecord>} */
export const fetchRecord = (table) => request(`tables/${table}/record`);
/** @type {(file: File) => Promise<Api.CheckedRecord>} */
export const checkRecord = (file) => request("records", "POST", file);
/** @type {() => Promise<Api.OddsGame[]>} */
export const fetchOddsGames = () => request("odds");
/** @type {(question: Api.OddsQuestion) => Promise<Api.OddsAnswer>} */
export const fetchOdds = (question) => request("odds", "POST", JSON.stringify(question));

/** @type {Api.Catalogue | undefined} */
let cached;

export async function catalogue() {
  cached ??= /** @type {Api.Catalogue} */ (await request("games"));
  return cached;
}

/** Make a table and go to it.
 * @type {(game: string, fields: Partial<Api.NewTable>) => Promise<void>} */
export async function openTable(game, fields) {
  /** @type {Api.NewTable} */
  const table = { game, name: stored("name") || "Player", ...fields };
  const { id } = /** @type {Api.Created} */ (
    await request("tables", "POST", JSON.stringify(table))
  );
  location.assign(`/t/${id}`);
}
