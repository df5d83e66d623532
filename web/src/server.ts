/** This script lies one folder below the server's root: in `assets` once it is built, and in `src` before. */
const script = import.meta.url;
const root = new URL("..", script);

/** The path under which a proxy has put the server, such as "/daymark", or "". */
export const basePath = root.pathname.slice(0, -1);

/** The address of one of the server's own paths, such as "graphql". */
export const serverUrl = (path: string) => new URL(path, root).href;
