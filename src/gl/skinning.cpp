#include "gl/skinning.hpp"

namespace thaw::gl {

void JointTexture::upload(std::span<const mat4> joints) {
  std::vector<vec4> texels;
  for (const mat4& joint : joints) {
    const mat4 rows = glm::transpose(joint);
    texels.insert(texels.end(), {rows[0], rows[1], rows[2]});
  }
  texels_.upload(texels);
}

Buffer skinBuffer(const std::vector<SkinWeights>& skin) {
  std::vector<vec4> records;
  records.reserve(2 * skin.size());
  for (const SkinWeights& vertex : skin) records.insert(records.end(), {vec4(vertex.joints), vertex.weights});
  Buffer buffer("skin weights");
  buffer.upload(records);
  return buffer;
}

}  // namespace thaw::gl
