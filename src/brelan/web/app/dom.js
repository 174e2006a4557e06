// Making elements, dialogs and notices. Strings always become text, never markup.

/** @typedef {Node | string | false | null | undefined} Child */

/** @type {(children: Child[]) => (Node | string)[]} */
const present = (children) => children.flatMap((child) => (child ? [child] : []));

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string | number | boolean | ((event: any) => void)>} attributes
 *   a function is a listener for the event of that name
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false) node.setAttribute(name, value === true ? "" : String(value));
  }
  node.append(...present(children));
  return node;
}

/**
 * Replace an element's children. Focus stays with the control that has the same `data-key`.
 * @param {HTMLElement} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const focused = document.activeElement;
  const key = parent.contains(focused) && focused?.getAttribute("data-key");
  parent.replaceChildren(...present(children));
  const again = key && parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (again instanceof HTMLElement) again.focus();
}

/**
 * @param {string} text
 * @param {() => unknown} action an error from it is shown as a notice
 * @param {{kind?: string, label?: string}} [more] `label` is its full name, for a screen reader
 */
export function button(text, action, { kind = "", label } = {}) {
  const click = async () => {
    try {
      await action();
    } catch (error) {
      notify(reason(error));
    }
  };
  const names = { "aria-label": label ?? false, "data-key": label ?? text };
  return h("button", { type: "button", class: `btn ${kind}`, ...names, click }, text);
}

/** @param {unknown} error */
export const reason = (error) => (error instanceof Error ? error.message : String(error));

/** `hit_soft_17` as "Hit soft 17". @param {string} name */
export const words = (name) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * Open a dialog, which removes itself when closed.
 * @param {string} title
 * @param {string} kind
 * @param {Child[]} children
 */
export function pane(title, kind, ...children) {
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    {
      class: `room pane ${kind}`,
      "aria-label": title,
      close: () => dialog.remove(),
      mousedown: (event) => event.target === dialog && dialog.close(),
      // The table has keys of its own.
      keydown: (event) => event.stopPropagation(),
    },
    h(
      "header",
      { class: "pane-head" },
      h("h2", {}, title),
      button("×", () => dialog.close(), { kind: "btn-close", label: "Close" }),
    ),
    h("div", { class: "pane-body" }, ...children),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

const notice = h("p", { class: "room room-notice", role: "status" });
let noticeTimer = 0;

/** Say something for a few seconds. @param {string} text */
export function notify(text) {
  const parent = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document.body;
  if (notice.parentNode !== parent) parent.append(notice);
  notice.textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.replaceChildren(), 3000 + 40 * text.length);
}

/** Replace the page with a message and the way out. @param {string} text */
export function showMessage(text) {
  for (const node of document.querySelectorAll("body > :not(svg)")) node.remove();
  document.body.append(
    h(
      "main",
      { class: "room room-cloth room-message" },
      h("h1", {}, "Brelan"),
      h("p", { role: "alert" }, text),
      h("a", { class: "btn btn-gold", href: "/" }, "Go to the lobby"),
    ),
  );
}
