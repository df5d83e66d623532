import "@fontsource-variable/inter/wght.css";
import "graphiql/style.css";
import "./playground.css";
import { createRoot } from "react-dom/client";
import { keepAccessible } from "./accessibility";
import { Playground } from "./Playground";

const root = document.getElementById("root") as HTMLElement;
keepAccessible(root);
createRoot(root).render(<Playground />);
