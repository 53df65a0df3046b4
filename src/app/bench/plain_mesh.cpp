#include "app/bench/plain_mesh.hpp"

#include <fmt/format.h>

namespace thaw::app {
namespace {

template <class T>
std::string bytesOf(const T* items, std::size_t count) {
  return {reinterpret_cast<const char*>(items), count * sizeof(T)};
}

}  // namespace

std::string PlainMesh::obj() const {
  std::string text;
  for (const auto& [p, n] : vertices)
    text += fmt::format("v {:.6f} {:.6f} {:.6f}\nvn {:.4f} {:.4f} {:.4f}\n", p.x, p.y, p.z, n.x, n.y, n.z);
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    text += fmt::format("f {0}//{0} {1}//{1} {2}//{2}\n", indices[i] + 1, indices[i + 1] + 1, indices[i + 2] + 1);
  }
  return text;
}

std::string PlainMesh::ply() const {
  std::string bytes = fmt::format("ply\nformat binary_little_endian 1.0\nelement vertex {}\n", vertices.size());
  for (const char* name : {"x", "y", "z", "nx", "ny", "nz"}) bytes += fmt::format("property float {}\n", name);
  bytes += fmt::format("element face {}\nproperty list uchar uint vertex_indices\nend_header\n", indices.size() / 3);
  bytes += bytesOf(vertices.data(), vertices.size());
  for (std::size_t i = 0; i < indices.size(); i += 3) bytes += '\3' + bytesOf(&indices[i], 3);
  return bytes;
}

std::string PlainMesh::glb() const {
  const std::string data = bytesOf(vertices.data(), vertices.size()) + bytesOf(indices.data(), indices.size());
  std::string json = fmt::format(
      R"({{"asset":{{"version":"2.0"}},"scene":0,"scenes":[{{"nodes":[0]}}],"nodes":[{{"mesh":0}}],
        "meshes":[{{"primitives":[{{"attributes":{{"POSITION":0,"NORMAL":1}},"indices":2}}]}}],
        "buffers":[{{"byteLength":{0}}}],
        "bufferViews":[{{"buffer":0,"byteLength":{1},"byteStride":24}},{{"buffer":0,"byteOffset":{1},"byteLength":{2}}}],
        "accessors":[{{"bufferView":0,"componentType":5126,"type":"VEC3","count":{3}}},
        {{"bufferView":0,"byteOffset":12,"componentType":5126,"type":"VEC3","count":{3}}},
        {{"bufferView":1,"componentType":5125,"type":"SCALAR","count":{4}}}]}})",
      data.size(), 24 * vertices.size(), 4 * indices.size(), vertices.size(), indices.size());
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const auto word = [](std::size_t value) { return bytesOf(std::array{static_cast<std::uint32_t>(value)}.data(), 1); };
  return "glTF" + word(2) + word(28 + json.size() + data.size()) + word(json.size()) + "JSON" + json +
         word(data.size()) + std::string("BIN\0", 4) + data;
}

}  // namespace thaw::app
