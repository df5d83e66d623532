import { useLocation } from "wouter";
import { useSearch } from "wouter/use-browser-location";

/** Parameters to set, or with null to remove. */
type Changes = Record<string, string | null>;

/** What a link to another page carries along. */
const shared = ["program", "range", "from", "to"];

function address(path: string, params: Iterable<[string, string]>, changes: Changes) {
  const kept = Object.entries({ ...Object.fromEntries(params), ...changes });
  const search = new URLSearchParams(kept.filter((entry): entry is [string, string] => entry[1] !== null));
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
    /** The parameter if it is one of the choices. */
    oneOf: <Choice extends string>(name: string, choices: readonly Choice[]) =>
      choices.find((choice) => choice === params.get(name)),
    set: (changes: Changes, options?: { replace: boolean }) => navigate(address(path, params, changes), options),
    link: (page: string, changes: Changes = {}) => address(page, carried, changes),
  };
}
