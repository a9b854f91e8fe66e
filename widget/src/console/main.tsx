/** The staff console's entry point. */

import { createRoot } from "react-dom/client";
import { App } from "./App";
import "./console.css";

createRoot(document.getElementById("console") as HTMLElement).render(<App />);
