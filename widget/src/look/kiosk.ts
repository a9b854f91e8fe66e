import { createContext } from "react";

/** True on a public machine, where nothing is saved, remembered or opened outside the widget. */
export const OnKiosk = createContext(false);
