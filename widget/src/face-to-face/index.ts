/** The face-to-face view and the kiosk, in a file of their own that the loader fetches when it is asked for. */

export { Aside } from "./Aside";
export { Departure } from "./Departure";
export { Dock } from "./Dock";
export { default as styles } from "./face-to-face.css?inline";
export { Welcome } from "./Welcome";
