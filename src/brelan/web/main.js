// The entry point: routes to the lobby, the Odds page or a table.

import { errorText, showMessage } from "./lib/ui.js";

// room/pages.py preloads the same module for each page.
async function route() {
  const table = /^\/t\/([^/]+)$/.exec(location.pathname)?.[1];
  if (table) (await import("./party/party.js")).joinTable(table);
  else if (location.pathname === "/odds") await (await import("./odds/page.js")).showOdds();
  else await (await import("./lobby/lobby.js")).showLobby();
}

if (!document.getElementById("too-old")) route().catch((error) => showMessage(errorText(error)));

// A page restored from the back/forward cache would be stale.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});
