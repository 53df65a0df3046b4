#include "export/godot/demo/array_mesh.hpp"

#include <fmt/ranges.h>

#include <glm/packing.hpp>
#include <span>

#include "export/godot/demo/text_file.hpp"
#include "export/godot/syntax.hpp"

namespace thaw::exporting::godot {
namespace {

// The bits of Godot's Mesh.ArrayFormat.
constexpr std::uint64_t kPlainFormat = 1U | 2U | 4U | 16U | 4096U | 1ULL << 35U;  // With UVs and indices; version 2.
constexpr std::uint64_t kCoverChannels = 8U | 32U | 15U << 6U | 07777U << 13U;    // Colours, UV2, four of floats.
constexpr std::uint64_t kSkinChannels = 1024U | 2048U;

/// A direction as a point of the unit square (Cigolle et al., 2014).
vec2 octahedral(vec3 direction) {
  const vec3 n = direction / std::max(glm::dot(glm::abs(direction), vec3(1)), 1e-20F);
  const vec2 signs(n.x < 0 ? -1 : 1, n.y < 0 ? -1 : 1);
  return 0.5F + 0.5F * (n.z >= 0 ? vec2(n) : (1.0F - glm::abs(vec2(n.y, n.x))) * signs);
}

/// A tangent, a binormal and the normal.
mat3 frameOf(vec3 normal) {
  const vec3 tangent = glm::normalize(glm::cross(normal, std::abs(normal.y) < 0.9F ? vec3(0, 1, 0) : vec3(1, 0, 0)));
  return {tangent, glm::cross(normal, tangent), normal};
}

/// The streams of one surface, laid out as Godot uploads them.
struct Surface {
  std::uint64_t format;
  std::uint32_t vertexCount = 0;
  Box bounds;
  std::string positions;
  std::string frames;
  std::string attributes;
  std::string skin;

  void addVertex(vec3 position, const mat3& frame) {
    ++vertexCount;
    bounds.add(position);
    appendBytes(positions, position);
    appendBytes(frames, glm::packUnorm2x16(octahedral(frame[2])));
    // The upper half of the square stands for a right-handed frame.
    const vec2 tangent = octahedral(frame[0]);
    appendBytes(frames, glm::packUnorm2x16({tangent.x, 0.5F + 0.5F * std::max(tangent.y, 1.0F / 16384)}));
  }

  /// Godot's triangles run clockwise.
  [[nodiscard]] std::string indexText(const std::vector<std::uint32_t>& indices) const {
    constexpr std::uint32_t kMostWithShortIndices = 65536;
    std::string bytes;
    for (std::size_t i = 0; i < indices.size(); ++i) {
      const std::uint32_t index = indices[i - i % 3 + 2 - i % 3];
      vertexCount > kMostWithShortIndices ? appendBytes(bytes, index)
                                          : appendBytes(bytes, static_cast<std::uint16_t>(index));
    }
    return bytesText(bytes);
  }

  /// The mesh's `_surfaces`. `more` are further entries, each ending in a comma.
  [[nodiscard]] std::string text(const std::vector<std::uint32_t>& indices, std::string more = "") const {
    if (!skin.empty()) more += fmt::format("\"skin_data\": {},\n", bytesText(skin));
    return fmt::format(
        "[{{\n{}\"aabb\": {},\n\"attribute_data\": {},\n\"format\": {},\n\"index_count\": {},\n\"index_data\": {},\n"
        "\"primitive\": 3,\n\"vertex_count\": {},\n\"vertex_data\": {}\n}}]",
        more, boxText(bounds), bytesText(attributes), format, indices.size(), indexText(indices), vertexCount,
        bytesText(positions + frames));
  }
};

/// As addons/thaw/toon/vertex.gdshaderinc reads it.
void addCoverVertex(Surface& surface, const toon::CoverVertex& vertex, const SkinWeights* skin) {
  const mat3 frame = frameOf(vertex.normal);
  const mat3 turn = skin != nullptr ? frame : mat3(1);
  surface.addVertex(vertex.position, frame);
  appendBytes(surface.attributes, vertex.color);
  for (const vec4 channel :
       {vertex.uv, vec4(vertex.coverNormal * turn, vertex.lipRing), vec4(vertex.hull * turn, vertex.sharpness),
        vec4(vertex.outward * turn, vertex.capacity), vec4(vertex.position, vertex.glow)})
    appendBytes(surface.attributes, channel);
  if (skin == nullptr) return;
  appendBytes(surface.skin, glm::vec<4, std::uint16_t>(skin->joints));
  appendBytes(surface.skin, glm::vec<4, std::uint16_t>(glm::round(skin->weights * 65535.0F)));
}

/// The levels of detail to write, the finest first, each with how far it strays from that one.
std::vector<std::pair<const toon::CoverMesh::Level*, float>> levelsOf(const toon::CoverMesh& mesh, float size,
                                                                      SeenFrom seenFrom) {
  constexpr float kShortestEdge = 1.0F / 25;  // These are shares of the mesh's size.
  constexpr float kErrorOfLumps = 1.0F / 400;
  constexpr float kErrorFromAfar = 1.0F / 60;
  std::vector<std::pair<const toon::CoverMesh::Level*, float>> levels{{&mesh.levels.front(), kErrorOfLumps * size}};
  for (const toon::CoverMesh::Level& level : mesh.simpler) {
    if (seenFrom == SeenFrom::Afar && level.error <= kErrorFromAfar * size) levels.clear();
    levels.emplace_back(&level, level.error + kErrorOfLumps * size);
  }
  const toon::CoverMesh::Level* finest = &mesh.levels.front();
  for (const toon::CoverMesh::Level& level : mesh.levels) {
    if (seenFrom == SeenFrom::Nearby && level.edge >= kShortestEdge * size) finest = &level;
  }
  if (finest != &mesh.levels.front()) levels.emplace(levels.begin(), finest, 0.0F);
  return levels;
}

}  // namespace

std::string coverMeshResource(const toon::CoverMesh& mesh, const Box& bounds, SeenFrom seenFrom) {
  constexpr std::uint32_t kUnused = ~0U;
  constexpr float kShallowestLip = 0.01F;  // In metres.
  Surface surface{kPlainFormat | kCoverChannels | (mesh.skin.empty() ? 0 : kSkinChannels)};
  std::vector<std::uint32_t> numbers(mesh.vertices.size(), kUnused);
  const auto levels = levelsOf(mesh, glm::length(bounds.size()), seenFrom);
  std::vector<std::vector<std::uint32_t>> indices;
  for (const auto& [level, error] : levels) {
    const toon::CoverMesh::Run& run = level->runs.front();
    const std::size_t count = seenFrom == SeenFrom::Afar ? run.surfaceCount : run.countDownTo(kShallowestLip);
    indices.emplace_back();
    for (const std::uint32_t index : std::span(mesh.indices).subspan(run.first, count)) {
      if (numbers[index] == kUnused) {
        numbers[index] = surface.vertexCount;
        addCoverVertex(surface, mesh.vertices[index], mesh.skin.empty() ? nullptr : &mesh.skin[index]);
      }
      indices.back().push_back(numbers[index]);
    }
  }
  std::vector<std::string> simpler;
  for (std::size_t i = 1; i < levels.size(); ++i)
    simpler.push_back(fmt::format("{}, {}", floatText(levels[i].second), surface.indexText(indices[i])));

  TextFile file;
  const std::string material =
      file.internal("StandardMaterial3D", {{"vertex_color_use_as_albedo", "true"}, {"vertex_color_is_srgb", "true"}});
  const std::string more = fmt::format("\"lods\": [{}],\n\"material\": {},\n", fmt::join(simpler, ", "), material);
  Properties properties{{"_surfaces", surface.text(indices.front(), more)}, {"metadata/thaw_cover_mesh", "true"}};
  constexpr float kRoomForPoses = 0.5F;
  if (!mesh.skin.empty())
    properties.emplace_back("custom_aabb", boxText({bounds.min - kRoomForPoses, bounds.max + kRoomForPoses}));
  return file.asResource("ArrayMesh", properties);
}

std::string plainMeshResource(const Mesh& mesh) {
  Surface surface{kPlainFormat};
  for (const Vertex& vertex : mesh.vertices) {
    surface.addVertex(vertex.position, frameOf(vertex.normal));
    appendBytes(surface.attributes, vertex.uv);
  }
  return TextFile().asResource("ArrayMesh", {{"_surfaces", surface.text(mesh.indices)}});
}

}  // namespace thaw::exporting::godot
