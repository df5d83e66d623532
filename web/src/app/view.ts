import { useLayoutEffect } from "react";
import { useLocation } from "wouter";
import { useSearch } from "wouter/use-browser-location";

/** Parameters to set, or with null to remove. A list repeats its parameter. */
type Changes = Record<string, string | string[] | null>;

/** What a link to another page carries along. */
const shared = ["program", "range", "from", "to", "tag"];

function address(path: string, params: [string, string][], changes: Changes) {
  const search = new URLSearchParams(params.filter(([name]) => !Object.hasOwn(changes, name)));
  for (const [name, values] of Object.entries(changes)) {
    for (const value of [values ?? []].flat()) search.append(name, value);
  }
  return search.size > 0 ? `${path}?${search}` : path;
}

/** The URL holds all of what is on screen, so that a link shares it. */
export function useView() {
  const [path, navigate] = useLocation();
  // The router's own useSearchParams decodes twice, which would turn the user id "%41" into "A".
  const params = new URLSearchParams(useSearch());
  const carried = [...params].filter(([name]) => shared.includes(name));

  return {
    get: (name: string) => params.get(name),
    all: (name: string) => params.getAll(name),
    /** The parameter if it is one of the choices. */
    oneOf: <Choice extends string>(name: string, choices: readonly Choice[]) =>
      choices.find((choice) => choice === params.get(name)),
    set: (changes: Changes, options?: { replace: boolean }) => navigate(address(path, [...params], changes), options),
    /** A link to this page, with these changes. */
    with: (changes: Changes) => address(path, [...params], changes),
    link: (page: string, changes: Changes = {}) => address(page, carried, changes),
  };
}

/** An id or a group may really have a space at its end, so a pasted one is trimmed only when it finds nothing as it is. */
export function useTrimming(name: string, findsNothing: boolean) {
  const view = useView();
  const text = view.get(name) ?? "";
  const trimming = findsNothing && text !== text.trim();
  useLayoutEffect(() => {
    if (trimming) view.set({ [name]: text.trim() || null }, { replace: true });
  });
}
