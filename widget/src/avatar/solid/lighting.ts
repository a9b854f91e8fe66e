/** Portrait lighting. It needs no shadow maps or environment, which slow devices pay dearly for. */
import { Color, DirectionalLight, HemisphereLight, type Light, Vector3 } from "three";
import LAMPS from "./lamps.json";

/** The lamps as three.js lights, for a model's own materials. */
export function createLights(): Light[] {
  const colorOf = (rgb: number[]) => new Color().fromArray(rgb);
  // Such a model has no shadows baked for these lamps, and looks best with more from the front.
  const lamps = [LAMPS.key, LAMPS.fill, LAMPS.fill, LAMPS.rim].map(({ toward, color }) => {
    const lamp = new DirectionalLight(colorOf(color), 0.8 * Math.PI);
    lamp.position.fromArray(toward);
    return lamp;
  });
  return [new HemisphereLight(colorOf(LAMPS.sky), colorOf(LAMPS.ground), Math.PI), ...lamps];
}

const vec3 = (values: number[]) => `vec3(${values.map((value) => value.toFixed(4))})`;
const direction = (values: number[]) => vec3(new Vector3().fromArray(values).normalize().toArray());

/** The same lamps as GLSL constants. The camera never turns, so they hold in view space. */
export const LAMP_CONSTANTS = {
  KEY: direction(LAMPS.key.toward),
  FILL: direction(LAMPS.fill.toward),
  RIM: direction(LAMPS.rim.toward),
  KEY_COLOR: vec3(LAMPS.key.color),
  FILL_COLOR: vec3(LAMPS.fill.color),
  RIM_COLOR: vec3(LAMPS.rim.color),
  SKY_COLOR: vec3(LAMPS.sky),
  GROUND_COLOR: vec3(LAMPS.ground),
};
