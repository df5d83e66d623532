/** GraphiQL has no props for what screen readers need mended, so its markup is mended as it renders. */
export function keepAccessible(root: HTMLElement) {
  new MutationObserver(() => {
    mendTabs(root);
    mendEditors(root);
  }).observe(root, { subtree: true, childList: true, attributeFilter: ["class"] });
}

/** Each `tab` holds two buttons, and screen readers skip that role's children. Without roles, it is a plain list. */
function mendTabs(root: HTMLElement) {
  root.querySelector("[role=tablist]")?.removeAttribute("role");
  for (const tab of root.querySelectorAll(".graphiql-tab")) {
    tab.removeAttribute("role");
    tab.removeAttribute("aria-selected");
    tab.setAttribute("aria-current", String(tab.classList.contains("graphiql-tab-active")));
  }
}

/** An editor's text area has no name, and its scrolling pane takes no focus. */
function mendEditors(root: HTMLElement) {
  for (const editor of root.querySelectorAll(".CodeMirror")) {
    editor.querySelector("textarea")?.setAttribute("aria-label", editor.closest("section")?.ariaLabel ?? "Editor");
    editor.querySelector(".CodeMirror-scroll")?.setAttribute("tabindex", "0");
  }
}
