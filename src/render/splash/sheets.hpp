#pragma once

#include "gl/pass.hpp"

namespace thaw::water {
class Falls;
class Flow;
}  // namespace thaw::water

namespace thaw::render {

/// The inputs of render/splash/sheet.vert. For their meanings, see WaterSheet in effects/water/material/sheet.glsl.
struct SheetVertex {
  vec3 position;
  float thickness;
  vec3 normal;
  float aeration;
  vec2 source;
  vec2 across;
  float along;
  float tearing;
  float toEdge;
  float opacity = 1;
};

/// The triangles of water that has left the surface: curtains, crowns and jets.
struct Sheets {
  std::vector<SheetVertex> vertices;
  std::vector<std::uint32_t> indices;

  /// Joins two runs of `count` vertices with a strip of quads.
  void join(std::size_t first, std::size_t second, std::size_t count) {
    for (std::size_t i = 0; i + 1 < count; ++i) {
      for (const std::size_t index : {first, first + 1, second, second, first + 1, second + 1})
        indices.push_back(static_cast<std::uint32_t>(index + i));
    }
  }

  /// Adds a surface of revolution. `vertexAt` takes a share of the way along it, and the unit direction from its axis.
  template <class VertexAt>
  void revolve(std::size_t rings, std::size_t sides, VertexAt vertexAt) {
    for (std::size_t ring = 0; ring <= rings; ++ring) {
      const std::size_t first = vertices.size();
      for (std::size_t side = 0; side <= sides; ++side) {
        const vec2 outward = headingVector(2 * kPi * static_cast<float>(side % sides) / static_cast<float>(sides));
        vertices.push_back(vertexAt(static_cast<float>(ring) / static_cast<float>(rings), outward));
      }
      if (ring > 0) join(first - sides - 1, first, sides + 1);
    }
  }
};

/// What a splash raises from the surface.
struct Crown {
  vec3 at;
  vec2 drift;
  float radius;
  float height;
  float jetHeight;
  double start;
  std::uint32_t seed;
  std::optional<vec2> jetAside;  ///< From its middle to the foot of its jet, once that has started.

  /// Each rises and falls as a stone thrown to its height would.
  [[nodiscard]] float seconds() const { return 2 * std::sqrt(2 * height / kGravity); }
  [[nodiscard]] float jetSeconds() const { return 2 * std::sqrt(2 * jetHeight / kGravity); }
  /// The jet rises when the cavity has closed.
  [[nodiscard]] float jetDelay() const { return 0.55F * seconds(); }
  /// The metres that the jet goes sideways for each that it rises.
  [[nodiscard]] vec2 jetLean() const { return jetAside.value_or(vec2(0)) * (0.12F / radius); }
  [[nodiscard]] double end() const { return start + std::max(seconds(), jetDelay() + jetSeconds()); }
};

void addCurtains(Sheets& sheets, const water::Falls& falls, const water::Flow& flow, vec3 eye, double seconds);
void addCrown(Sheets& sheets, const Crown& crown, double seconds);

}  // namespace thaw::render
