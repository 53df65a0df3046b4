#pragma once

/// Where snow lies on the terrain. common/terrain_cover.glsl defines these, for the shaders too.
namespace thaw::scene {

float snowHeldOn(float steepness);
float shoreAtLevel(float height, float level);

}  // namespace thaw::scene
