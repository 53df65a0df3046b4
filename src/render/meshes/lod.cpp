#include "render/meshes/lod.hpp"

namespace thaw::render {
namespace {

struct Tolerance {
  float edgePixels;   ///< A finer level is used once its edges are this long.
  float errorPixels;  ///< A simpler level is used once it is this near to the mesh.
  float perPixel;     ///< The share of the usual distance within which light is worked out for each pixel.
  float linePixels;   ///< Lines fade out as they near this width.
};
/// At each Quality, and in the water's reflection, whose pixels are twice as large and ripple.
constexpr std::array<Tolerance, 4> kTolerances{
    {{20, 0.7F, 1, 0.33F}, {50, 1.5F, 0.4F, 0.6F}, {30, 1.1F, 0.7F, 0.45F}, {20, 0.7F, 1, 0.33F}}};
constexpr Tolerance kMirrored{120, 3, 0.1F, 0.33F};

/// The finest level whose edges are at least `edge` long; or if the mesh is finer than that already, the simplest that
/// strays by less than `error`. Both are in the mesh's units.
const toon::CoverMesh::Level& levelFor(const Batch& batch, const std::vector<toon::CoverMesh::Level>& simpler,
                                       float edge, float error) {
  const PreparedMesh& mesh = *batch.mesh;
  const toon::CoverMesh::Level* chosen = &mesh.levels.front();
  for (const toon::CoverMesh::Level& level : mesh.levels) {
    if (level.edge >= edge && mesh.typicalEdge > edge && !batch.bare) chosen = &level;
  }
  if (chosen != &mesh.levels.front()) return *chosen;
  for (const toon::CoverMesh::Level& level : simpler) {
    if (level.error <= error) chosen = &level;
  }
  return *chosen;
}

float shallowestLip(const Batch& batch, const Batch::Chunk& chunk, float metres) {
  return batch.material->params.snowThickness > metres && !batch.bare ? metres / chunk.scale : MeshDraw::kNoLips;
}

float linePixels(const toon::Params& params, const View& view, float distance, float pixel) {
  const float pixels = params.outlineUnits == toon::OutlineUnits::Metres
                           ? params.outlineWidth / pixel
                           : params.outlineScreenWidth * static_cast<float>(view.size().y);
  const float fade =
      params.outlineFade > 0 ? 1 - glm::smoothstep(toon::kOutlineFadeStart, 1.0F, distance / params.outlineFade) : 1;
  return params.outline ? view.upsampling() * pixels * fade : 0;
}

/// The distance, for each metre to a unit of the mesh, from which its triangles are small enough on screen to be lit
/// at their corners. The small details of a fine mesh, such as its highlights, count as triangles of a metre.
float perPixelReach(const Batch& batch, const Batch::Chunk& chunk, const View& view, float share) {
  constexpr float kTrianglesAcrossThePicture = 9;
  if (batch.material->needsPixels() || batch.mesh->needsPixels || batch.mesh->clusters) return 1e9F;
  const float edge = std::max(batch.mesh->typicalEdge, 1 / chunk.scale);
  return share * edge * kTrianglesAcrossThePicture * view.focalPixels() / static_cast<float>(view.size().y);
}

}  // namespace

MeshDraw drawFor(const Batch& batch, const Batch::Chunk& chunk, const View& view, Quality quality) {
  const Tolerance& tolerance = view.mirrored() ? kMirrored : kTolerances[static_cast<std::size_t>(quality)];
  const auto height = static_cast<float>(view.size().y);
  const float distance = glm::distance(view.eye(), glm::clamp(view.eye(), chunk.bounds.min, chunk.bounds.max));
  const float pixel = std::max(distance, 0.01F) / view.focalPixels();
  const float units = std::max(1.0F, height / 700) * pixel / chunk.scale;
  // Only cover needs the finer levels, and it hardly shows them from afar.
  const float size = glm::length(batch.mesh->model->mesh.bounds.size()) * chunk.scale;
  const bool far = distance > 12 && size / pixel < 0.8F * height;
  const float edge = tolerance.edgePixels * (far ? 2.5F : 1) * units;
  // In the reflection, ripples hide a faint line, so it can be left out sooner.
  const float thinnest = view.mirrored() ? std::max(0.5F, height / 540) : tolerance.linePixels;
  // Far away, a larger error goes unseen among the many small things.
  const float error = tolerance.errorPixels * std::min(1 + distance / 100, 3.0F) * units;
  const float reach = perPixelReach(batch, chunk, view, tolerance.perPixel);
  return {
      .batch = &batch,
      .first = chunk.first,
      .count = chunk.count,
      .level = &levelFor(batch, batch.mesh->simpler, edge, error),
      .shallowestLip = shallowestLip(batch, chunk, std::max(toon::kThinnestCoverPixels, tolerance.errorPixels) * pixel),
      .outline = linePixels(batch.material->params, view, distance, pixel) > thinnest,
      .thinnestLine = tolerance.linePixels,
      .perPixel = distance < reach * chunk.scale,
      .perPixelReach = reach,
      .distance = distance,
      .bounds = chunk.bounds,
      .allowedError = error};
}

MeshDraw casterFor(const Batch& batch, const Batch::Chunk& chunk, float texel) {
  // A surface looks up its shadow from 2.5 texels above itself, so a caster that strays less cannot shade it.
  const float units = texel / chunk.scale;
  const float depth = batch.bare ? 0 : batch.material->params.snowThickness / texel;
  const PreparedMesh& mesh = *batch.mesh;
  const auto& simpler = depth > 12 || mesh.casters.empty() ? mesh.simpler : mesh.casters;
  const float error = 1.4F * units;
  return {.batch = &batch,
          .first = chunk.first,
          .count = chunk.count,
          .level = &levelFor(batch, simpler, depth > 4 ? 60 * units : 1e30F, error),
          .shallowestLip = shallowestLip(batch, chunk, 3 * texel),
          .bounds = chunk.bounds,
          .allowedError = error};
}

}  // namespace thaw::render
