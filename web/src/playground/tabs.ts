/**
 * GraphiQL puts two buttons inside each `tab`, a role whose children screen readers skip. Without their roles, its
 * tabs read as what they are: a list of buttons, one of them current.
 */
export function mendTabRoles(root: HTMLElement) {
  new MutationObserver(() => {
    for (const element of root.querySelectorAll("[role=tablist], [role=tab]")) element.removeAttribute("role");
    for (const tab of root.querySelectorAll(".graphiql-tab")) {
      tab.removeAttribute("aria-selected");
      tab.setAttribute("aria-current", String(tab.classList.contains("graphiql-tab-active")));
    }
  }).observe(root, { subtree: true, childList: true, attributeFilter: ["class"] });
}
