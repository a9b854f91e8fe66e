/** Portrait lighting. It needs no shadow maps or environment, which slow devices pay dearly for. */
import { DirectionalLight, HemisphereLight, type Light, type Material, ShaderChunk } from "three";

const LAMPS = [
  { color: "#fff4ea", intensity: 2.2, position: [-1, 0.95, 1.9] },
  { color: "#e8f0ff", intensity: 0.6, position: [1.6, 0, 1.4] },
  { color: "#ffffff", intensity: 2.2, position: [1.5, 1.1, -1.8] },
  { color: "#fff0e0", intensity: 1.3, position: [-1.6, 0.8, -1.8] },
] as const;

export function createLights(): Light[] {
  const lamps = LAMPS.map(({ color, intensity, position }) => {
    const lamp = new DirectionalLight(color, intensity);
    lamp.position.fromArray(position);
    return lamp;
  });
  return [new HemisphereLight("#f4f7ff", "#b8a89e", 0.98), ...lamps];
}

const PLAIN_DIFFUSE = "reflectedLight.directDiffuse += irradiance";
const SCATTERED_DIFFUSE = `
  vec3 wrap = vec3( 0.42, 0.2, 0.14 );
  vec3 scattered = saturate( ( dot( geometryNormal, directLight.direction ) + wrap ) / ( 1.0 + wrap ) );
  reflectedLight.directDiffuse += directLight.color * pow( scattered, 1.0 + wrap )`;
const PLAIN_SHINE = "reflectedLight.directSpecular += irradiance";
/** With no shadow maps, the lamps behind would glint on skin that hair or the head hides from them. */
const FRONTAL_SHINE = `${PLAIN_SHINE} * step( 0.0, directLight.direction.z )`;

/** Light travels under skin, red the farthest, which softens and warms the edge of a shadow. */
export function scatterLight(skin: Material): void {
  skin.onBeforeCompile = (shader) => {
    shader.fragmentShader = shader.fragmentShader.replace(
      "#include <lights_physical_pars_fragment>",
      ShaderChunk.lights_physical_pars_fragment
        .replace(PLAIN_DIFFUSE, SCATTERED_DIFFUSE)
        .replace(PLAIN_SHINE, FRONTAL_SHINE),
    );
  };
}
