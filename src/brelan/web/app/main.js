// The page is the lobby, the odds, or a table.

import { showMessage } from "./dom.js";

const table = /^\/t\/([^/]+)$/.exec(location.pathname)?.[1];
try {
  if (table) (await import("./sitting.js")).sitAt(table);
  else if (location.pathname === "/odds") await (await import("../odds/page.js")).showOdds();
  else await (await import("./lobby.js")).showLobby();
} catch (error) {
  showMessage(error instanceof Error ? error.message : String(error));
}

// A page brought back from the history's cache would show tables as they were.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});
