// Reads the fixed ice, by world X and Z: see render::IceMap.
#include "common/terrain.glsl"
#include "effects/water/flow/constants.glsl"
#include "effects/water/ice/material/pixel.glsl"
#include "effects/water/ice/sheet.glsl"
#include "render/ice/constants.glsl"

uniform sampler2D uIceTable;
uniform sampler2D uIceAtlas;
// The sheet of the body that is being drawn holds wherever there is no page.
layout(std140) uniform IceSheet {
  vec2 firstPage;  // Of the table.
  vec2 atlasTexel;
  float thickness;
  float peak;
  float moat;
  float age;
  float level;
  float grounded;  // 1 if the scene has a terrain.
  float thaw;
} sheet;

const float kFarFromBreak = 0.25;

// The body's depth. Its ice is taken to go on under the bank, so that no gap shows there.
float depthUnderSheet(vec2 point) {
  const float kShallowest = 0.002;
  const float kBottomless = 100.0;
  return sheet.grounded > 0.0 ? max(sheet.level - terrainAt(point).height, kShallowest) : kBottomless;
}

// `onBody` is false on a stream or a puddle, which only pages freeze.
IcePoint iceAt(vec2 point, bool onBody) {
  vec2 inPages = point * (float(kFlowCellsPerMetre) / float(kFlowPageSide));
  vec2 entry = clamp(floor(inPages) - sheet.firstPage, 0.0, float(kIceTableSide - 1));
  vec3 slot = round(texelFetch(uIceTable, ivec2(entry), 0).xyz * 255.0);
  vec3 paged = textureLod(uIceAtlas, (slot.xy * float(kIceSlotSide) + fract(inPages) * float(kFlowPageSide) + 1.0) * sheet.atlasTexel, 0.0).xyz;
  float plain = onBody ? sheetThickness(sheet.thickness, sheet.peak, sheet.moat, depthUnderSheet(point)) : 0.0;
  return slot.z > 0.0 ? IcePoint(paged.x, paged.y, paged.z) : IcePoint(plain, sheet.age, kFarFromBreak);
}
