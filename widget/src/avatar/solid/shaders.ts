/** GLSL for skin, eyes, hair and cloth under the stage's lamps, with the shadows that the generator baked. */

const VARYINGS = /* glsl */ `
  varying vec2 vUv;
  varying vec3 vNormal, vTangent, vView, vTint;
  // How much is seen of the sky, the key lamp, the key lamp from under the skin, and the rim lamp.
  varying vec4 vLight;
  varying float vTension;
`;

export const VERTEX = /* glsl */ `
  #include <common>
  #include <morphtarget_pars_vertex>
  #include <skinning_pars_vertex>
  #ifndef USE_TANGENT
    attribute vec4 tangent;
  #endif
  attribute vec4 _light;
  #ifdef WRINKLES
    attribute vec3 _wrinkles;
    uniform vec3 tension;
  #endif
  uniform vec3 baseColor;
  ${VARYINGS}

  void main() {
    #include <beginnormal_vertex>
    #include <morphnormal_vertex>
    #include <skinbase_vertex>
    #include <skinnormal_vertex>
    #include <begin_vertex>
    #include <morphtarget_vertex>
    #include <skinning_vertex>
    #include <project_vertex>
    vUv = uv;
    vNormal = normalize(normalMatrix * objectNormal);
    vTangent = normalize(normalMatrix * tangent.xyz);
    vView = normalize(-mvPosition.xyz);
    vTint = baseColor * color.rgb;
    vLight = _light;
    #ifdef WRINKLES
      vTension = dot(_wrinkles, tension);
    #else
      vTension = 0.0;
    #endif
  }
`;

const COMMON = /* glsl */ `
  #include <common>
  uniform sampler2D colorMap, reliefMap, finishMap, grainMap, wrinkleMap;
  uniform float roughness, specular, grainRepeat;
  ${VARYINGS}

  vec3 tilted(vec3 normal, vec2 slope) {
    vec3 up = normalize(cross(normal, vTangent));
    return normalize(normal + slope.x * cross(up, normal) + slope.y * up);
  }

  vec3 signedTexel(sampler2D map, vec2 uv) {
    return 2.0 * texture2D(map, uv).rgb - 256.0 / 255.0;
  }

  vec3 ambient(vec3 normal) {
    return mix(GROUND_COLOR, SKY_COLOR, 0.5 + 0.5 * normal.y);
  }

  float grazing(vec3 normal) {
    return 1.0 - saturate(dot(normal, vView));
  }

  // GGX, with Kelemen's visibility term.
  float highlight(vec3 normal, vec3 lamp, float rough) {
    vec3 halfway = normalize(lamp + vView);
    float spread = pow4(rough), toLamp = dot(lamp, halfway);
    float facets = spread / pow2(pow2(saturate(dot(normal, halfway))) * (spread - 1.0) + 1.0);
    float fresnel = 0.04 + 0.96 * pow(saturate(1.0 - toLamp), 5.0);
    return facets * fresnel * saturate(dot(normal, lamp)) / (4.0 * toLamp * toLamp);
  }

  // Bright colours roll off toward white, as on film.
  void show(vec3 light, float alpha) {
    light = max(light, 0.0);
    gl_FragColor = linearToOutputTexel(vec4(light * inversesqrt(sqrt(1.0 + pow2(pow2(light)))), alpha));
  }
`;

const SKIN = /* glsl */ `
  // Light travels under skin, red the farthest, which blurs its relief and warms the edge of a shadow.
  vec3 scattered(vec3 smoothed, vec3 normal, vec3 lamp) {
    const vec3 wrap = vec3(0.3, 0.18, 0.15);
    vec3 facing = mix(vec3(dot(smoothed, lamp)), vec3(dot(normal, lamp)), vec3(0.55, 0.8, 0.9));
    return pow(saturate((facing + wrap) / (1.0 + wrap)), 1.0 + wrap);
  }

  void main() {
    vec3 finish = texture2D(finishMap, vUv).rgb; // Shine, roughness and the depth of the pores.
    vec3 detail = signedTexel(grainMap, vUv * grainRepeat) * finish.b + signedTexel(wrinkleMap, vUv) * vTension;
    vec3 smoothed = normalize(vNormal);
    vec3 normal = tilted(smoothed, signedTexel(reliefMap, vUv).xy + detail.xy);
    vec3 albedo = texture2D(colorMap, vUv).rgb * vTint * (1.0 + detail.z * vec3(0.7, 0.9, 0.95));

    vec3 open = pow(vec3(vLight.x), vec3(0.86, 1.0, 1.05));
    vec3 light = (ambient(normal) + FILL_COLOR * scattered(smoothed, normal, FILL)) * open;
    light += KEY_COLOR * scattered(smoothed, normal, KEY) * mix(vLight.yyy, vLight.zzz, vec3(0.55, 0.25, 0.2));
    light += 0.6 * RIM_COLOR * scattered(smoothed, normal, RIM) * vLight.w;

    float oily = mix(highlight(normal, KEY, finish.g), highlight(normal, KEY, 0.65 * finish.g), 0.1);
    vec3 shine = vec3(1.05 * oily * vLight.y);
    shine += 2.0 * FILL_COLOR * highlight(normal, FILL, finish.g) * vLight.x;
    shine += 0.5 * RIM_COLOR * highlight(normal, RIM, 0.6) * vLight.w;
    shine += ambient(normal) * (0.025 + 0.25 * pow4(grazing(normal))) * pow2(vLight.x);
    show(albedo * light + shine * finish.r * (1.0 + detail.z) * vTint.g, 1.0);
  }
`;

const EYE = /* glsl */ `
  const float IRIS_RADIUS = 0.2275; // In the texture.

  float softbox(vec3 ray, vec3 lamp, vec2 size) {
    vec2 beyond = max(abs(ray.xy - lamp.xy) - size, 0.0);
    return (1.0 - smoothstep(0.03, 0.16, length(beyond))) * step(0.0, ray.z);
  }

  void main() {
    vec3 ball = normalize(vNormal);
    vec3 up = normalize(cross(ball, vTangent));
    vec2 place = (vUv - 0.5) / IRIS_RADIUS;
    float cornea = 1.0 - smoothstep(0.9, 1.1, length(place));
    vec3 normal = tilted(ball, 0.4 * place * cornea);

    // The iris lies behind the cornea, so it slips against the limbus as the eye turns.
    vec2 slant = vec2(dot(vView, cross(up, ball)), dot(vView, up)) + 0.44 * place;
    vec3 albedo = texture2D(colorMap, vUv - 0.06 * slant * saturate(1.0 - dot(place, place))).rgb;
    // The cornea gathers light on the side away from the lamp.
    float gathered = 1.0 - 0.75 * dot(place, KEY.xy) * (1.0 - smoothstep(0.75, 1.0, length(place)));
    vec3 light = ambient(ball) + FILL_COLOR + 0.66 * KEY_COLOR * saturate(0.35 + 0.65 * dot(ball, KEY));

    vec3 ray = reflect(-vView, normal);
    float mirrored = 3.0 * softbox(ray, KEY * vec3(0.95, 0.5, 1.0), vec2(0.05, 0.025));
    mirrored += 0.07 * softbox(ray, FILL, vec2(0.02, 0.14)) + 0.014 * smoothstep(-0.2, 0.7, ray.y);
    show(albedo * light * gathered + mirrored * cornea, 1.0);
  }
`;

const HAIR = /* glsl */ `
  // After Kajiya and Kay: a pale band off the surface of the strands, and a coloured one from inside them.
  vec3 sheen(vec3 lamp, vec3 albedo, float shift) {
    float along = dot(vTangent, normalize(lamp + vView)) + shift;
    return specular * exp(-90.0 * pow2(along + 0.04)) * (0.07 + 1.5 * albedo) + albedo * exp(-16.0 * pow2(along - 0.12));
  }

  void main() {
    vec4 strand = texture2D(colorMap, vUv, -0.5);
    vec3 normal = normalize(vNormal);
    vec3 albedo = vTint * strand.r;
    float shift = 0.3 * (strand.r - 0.5);
    vec3 key = KEY_COLOR * vLight.y * saturate(0.45 + 0.6 * dot(normal, KEY));
    vec3 fill = FILL_COLOR * vLight.x * saturate(0.5 + 0.6 * dot(normal, FILL));
    vec3 rim = RIM_COLOR * vLight.w * saturate(0.25 + dot(normal, RIM));
    vec3 light = albedo * (ambient(normal) * vLight.x + 0.6 * key + fill + 1.5 * rim);
    light += strand.r * (key * sheen(KEY, vTint, shift) + 2.2 * fill * sheen(FILL, vTint, shift));
    light += strand.r * rim * specular * 0.03 * grazing(normal);
    show(light, strand.a);
  }
`;

const MATTE = /* glsl */ `
  vec3 diffuse(vec3 normal) {
    vec3 light = (ambient(normal) + FILL_COLOR * saturate(dot(normal, FILL))) * vLight.x;
    light += KEY_COLOR * saturate(0.1 + 0.9 * dot(normal, KEY)) * vLight.y;
    return light + RIM_COLOR * saturate(dot(normal, RIM)) * vLight.w;
  }
`;

const CLOTH = /* glsl */ `
  ${MATTE}
  void main() {
    vec3 weave = signedTexel(grainMap, vUv * grainRepeat * vec2(1.5, 1.0));
    vec3 normal = tilted(normalize(vNormal), signedTexel(reliefMap, vUv).xy + weave.xy);
    vec3 shade = texture2D(colorMap, vUv).rgb * (1.0 + weave.z);
    // Loose fibres catch the light where the cloth turns away.
    vec3 fuzz = (0.02 + 0.7 * vTint * (1.0 - vTint)) * pow3(grazing(normal));
    vec3 shine = specular * sqrt(vTint) * highlight(normal, KEY, roughness) * vLight.y;
    show(shade * ((vTint + fuzz) * diffuse(normal) + 3.0 * shine), 1.0);
  }
`;

const GLOSS = /* glsl */ `
  ${MATTE}
  void main() {
    vec3 normal = normalize(vNormal);
    float shine = highlight(normal, KEY, roughness) * vLight.y + 0.3 * highlight(normal, FILL, roughness);
    show(vTint * (diffuse(normal) + specular * shine), 1.0);
  }
`;

export const FRAGMENTS: Record<string, string> = {
  skin: COMMON + SKIN,
  eye: COMMON + EYE,
  hair: COMMON + HAIR,
  cloth: COMMON + CLOTH,
  gloss: COMMON + GLOSS,
};
