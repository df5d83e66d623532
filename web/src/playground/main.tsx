import "@fontsource-variable/inter/wght.css";
import "graphiql/style.css";
import "./playground.css";
import { createRoot } from "react-dom/client";
import { Playground } from "./Playground";
import { mendTabRoles } from "./tabs";

const root = document.getElementById("root") as HTMLElement;
mendTabRoles(root);
createRoot(root).render(<Playground />);
