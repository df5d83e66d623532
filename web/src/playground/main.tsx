import "@fontsource-variable/inter/wght.css";
import "graphiql/style.css";
import "./playground.css";
import { createRoot } from "react-dom/client";
import { arrive } from "@/api/arrival";
import { savedKey } from "@/api/key";
import { keepAccessible } from "./accessibility";
import { Playground } from "./Playground";

const root = document.getElementById("root") as HTMLElement;
keepAccessible(root);
const page = createRoot(root);
// Another key starts the playground afresh.
const show = () => page.render(<Playground key={savedKey()} />);
arrive(show).then(show);
