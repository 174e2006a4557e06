// Buttons, dialogs, notices and labels for the pages around the table.

import { button, h, replacePage } from "./dom.js";

/** @import {Attributes, Child} from "./dom.js" */

/** A button that ignores presses while its action runs, and shows an error from it as a notice.
 * @type {(attrs: Attributes, action: () => unknown, ...children: Child[]) => HTMLButtonElement} */
export function actionButton(attrs, action, ...children) {
  let running = false;
  const click = async () => {
    if (running) return;
    running = true;
    try {
      await action();
    } catch (error) {
      notify(errorText(error));
    }
    running = false;
  };
  return button(attrs, click, ...children);
}

/**
 * @param {string} text
 * @param {() => unknown} action an error from it is shown as a notice
 * @param {{kind?: string, label?: string, pressed?: boolean}} [more] `label` is its accessible name
 */
export function textButton(text, action, { kind = "", label, pressed } = {}) {
  const names = { "aria-label": label ?? false, "data-key": label ?? text };
  const attrs = { class: `btn ${kind}`, ...names, "aria-pressed": `${pressed ?? ""}` };
  return actionButton(attrs, action, text);
}

/** @param {unknown} error */
export const errorText = (error) => (error instanceof Error ? error.message : String(error));

/** `steady` as "Steady". @param {string} name */
export const humanize = (name) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Open a modal dialog, which removes itself when closed.
 * @type {(title: string, kind: string, ...children: Child[]) => HTMLDialogElement} */
export function openDialog(title, kind, ...children) {
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    {
      class: `room pane ${kind}`,
      "aria-label": title,
      close: () => dialog.remove(),
      mousedown: (event) => event.target === dialog && dialog.close(),
      // Or the table would take them as shortcuts.
      keydown: (event) => event.stopPropagation(),
    },
    h(
      "header",
      "pane-head",
      h("h2", "", title),
      textButton("×", () => dialog.close(), { kind: "btn-close", label: "Close" }),
    ),
    h("div", "pane-body", ...children),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

const notice = h("p", { class: "room room-notice", role: "status" });
let noticeTimer = 0;

/** Show a toast, inside the top modal dialog if there is one. @param {string} text */
export function notify(text) {
  const parent = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document.body;
  if (notice.parentNode !== parent) parent.append(notice);
  notice.textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.replaceChildren(), 3000 + 40 * text.length);
}

/** Replace the page with a message and a link to the lobby. @param {string} text */
export function showMessage(text) {
  replacePage(
    h(
      "main",
      "room room-cloth room-message",
      h("h1", "", "Brelan"),
      h("p", { role: "alert" }, text),
      h("a", { class: "btn btn-gold", href: "/" }, "Go to the lobby"),
    ),
  );
}
