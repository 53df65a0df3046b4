#include <span>

#include "world/props/builders.hpp"
#include "world/props/parts.hpp"

namespace thaw::scene::kit {
namespace {

/// What near and far pines have in common.
struct Conifer {
  explicit Conifer(Random& random)
      : height(random.between(5.4F, 6.9F)),
        radius(height * random.between(0.26F, 0.31F)),
        curl(jitter(random, {0.3F, 0, 0.3F})),
        twist(random.around(1.2F)),
        green(glm::mix(rgb(0x27705c), rgb(0x3c7d4e), random.between(0, 1))) {}

  [[nodiscard]] vec3 bent(vec3 p) const {
    const float up = std::max(p.y / height, 0.0F);
    const vec2 turn = headingVector(twist * up);
    return vec3(p.x * turn.y + p.z * turn.x, p.y, p.z * turn.y - p.x * turn.x) + curl * up * up * up * up;
  }

  float height;
  float radius;
  vec3 curl;
  float twist;
  Color green;
};

/// A smooth piece of foliage. Its normals are chosen rather than measured, since they say where its snow ends.
class Foliage {
 public:
  using Row = std::vector<std::uint32_t>;

  std::uint32_t point(vec3 at, vec3 normal, Color color) {
    points_.push_back({at, normal, color});
    return static_cast<std::uint32_t>(points_.size() - 1);
  }

  /// Fills the strip between two rows of any lengths. Seen from outside, they run to the right.
  void stitch(const Row& upper, const Row& lower) {
    std::size_t above = 0;
    std::size_t below = 0;
    while (above + 1 < upper.size() || below + 1 < lower.size()) {
      const bool lowerNext =
          above + 1 == upper.size() ||
          (below + 1 < lower.size() && (2 * below + 1) * (upper.size() - 1) <= (2 * above + 1) * (lower.size() - 1));
      corners_.insert(corners_.end(), {upper[above], lower[below]});
      corners_.push_back(lowerNext ? lower[++below] : upper[++above]);
    }
  }

  void addTo(Mesh& mesh, const Conifer& tree) const {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const auto& [at, normal, color] : points_) {
      const vec3 level = tree.bent(atHeight(xz(normal), at.y)) - tree.bent({0, at.y, 0});
      mesh.vertices.push_back({.position = tree.bent(at),
                               .normal = glm::normalize(atHeight(xz(level), normal.y)),
                               .color = toBytes(color)});
    }
    for (const std::uint32_t corner : corners_) mesh.indices.push_back(first + corner);
  }

 private:
  std::vector<std::tuple<vec3, vec3, Color>> points_;
  std::vector<std::uint32_t> corners_;
};

/// A paw that hangs from the trunk at `y`: a dome for a pillow of snow, with a ragged fringe under it.
Foliage bough(float y, float heading, float length, float spread, float hang, Color green, Random& random) {
  const vec3 out = atHeight(headingVector(heading), 0);
  const vec3 side(out.z, 0, -out.x);
  const vec2 half = length * vec2(spread * random.between(0.9F, 1.15F), 0.42F);
  const float droop = hang + random.around(0.13F);
  const float roll = random.around(0.16F);
  const float dome = 0.1F + length * random.between(0.09F, 0.13F);
  const auto at = [&](vec2 p, float up) {
    const float reach = 0.58F * length + p.y * half.y;
    const float sag = droop * reach * (0.45F + 0.4F * reach / length) + (roll * p.x + 0.2F * p.x * p.x) * half.x;
    return out * reach + side * (p.x * half.x) + vec3(0, y + up - sag, 0);
  };
  const auto facing = [&](vec2 p, float up) { return glm::normalize(side * p.x + out * p.y) + vec3(0, up, 0); };
  const auto around = [](int i, int count) { return headingVector(4.3F * (share(i, count - 1) - 0.5F)); };

  Foliage paw;
  const std::uint32_t root = paw.point({0, y + dome, 0}, out + vec3(0, 1.4F, 0), green * 0.6F);
  const std::uint32_t crest = paw.point(at({0, -0.05F}, 1.15F * dome), out * 0.3F + vec3(0, 1, 0), green * 1.1F);
  Foliage::Row shoulder;
  Foliage::Row brim;
  Foliage::Row fringe;
  for (int i = 0; i < 5; ++i) {
    const vec2 p = around(i, 5);
    shoulder.push_back(paw.point(at(p * 0.66F, dome * random.between(0.85F, 1.05F)), facing(p, 1.35F), green * 1.1F));
  }
  for (int i = 0; i < 7; ++i) {
    const vec2 p = around(i, 7);
    brim.push_back(paw.point(at(p * random.between(0.9F, 1), dome * 0.25F), facing(p, random.between(0.42F, 0.62F)),
                             green * 0.9F));
  }
  for (int i = 0; i < 9; ++i) {
    const vec2 p = around(i, 9);
    const float tip = i % 2 == 0 ? random.between(0.6F, 1.2F) : 0;
    fringe.push_back(paw.point(at(p * (0.88F + 0.22F * tip), -dome * (0.3F + 0.65F * tip)), facing(p, -0.25F),
                               green * (0.85F + 0.3F * tip)));
  }
  const std::uint32_t under = paw.point({0, y - 0.3F * length, 0}, {0, -1, 0}, green * vec3(0.4F, 0.45F, 0.55F));
  paw.stitch({crest}, shoulder);
  paw.stitch(shoulder, brim);
  paw.stitch(brim, fringe);
  paw.stitch(fringe, {under});
  paw.stitch({root}, {under, fringe.front(), brim.front(), shoulder.front(), crest, shoulder.back(), brim.back(),
                      fringe.back(), under});
  return paw;
}

/// A cone with a ragged hem of `tips`, open underneath. Each tip is a bough: snow runs out along it, and the notches
/// between are dark.
Foliage skirt(vec3 base, float radius, float rise, int tips, Color green, Random& random) {
  Foliage cone;
  const std::uint32_t apex = cone.point(atHeight(vec2(0), base.y + rise), {0, 1, 0}, green * 0.45F);
  const float start = random.around(kPi);
  Foliage::Row hem;
  for (int i = 0; i < 2 * tips; ++i) {
    const float tip = i % 2 == 0 ? random.between(0.7F, 1.25F) : 0;
    const vec2 out =
        headingVector(start + kPi * (static_cast<float>(i) + random.around(0.3F)) / static_cast<float>(tips));
    hem.push_back(cone.point(base + atHeight(out * radius * (0.72F + 0.3F * tip), rise * (0.08F - 0.14F * tip)),
                             atHeight(out, tip > 0 ? random.between(0.1F, 0.3F) : 0.05F),
                             green * (0.8F + 0.35F * tip)));
  }
  hem.push_back(hem.front());
  cone.stitch({apex}, hem);
  return cone;
}

}  // namespace

void pine(Mesh& mesh, Random& random) {
  const Conifer tree(random);
  // From a stout fir with few, level boughs to a slim spruce with many that hang.
  const float spruce = random.between(0, 1);
  const int whorls = spruce < 0.5F ? 6 : 7;
  const auto bend = [&](vec3 p) { return tree.bent(p); };
  skirt({0, 0.87F * tree.height, 0}, 0.21F * tree.radius, 0.14F * tree.height, 4, tree.green * 1.1F, random)
      .addTo(mesh, tree);
  float heading = random.around(kPi);
  for (int whorl = whorls - 1; whorl >= 0; --whorl) {
    const int count = static_cast<int>(std::lround(glm::mix(6.4F - 1.4F * spruce, 3.0F, share(whorl, whorls - 1))));
    for (int i = 0; i < count; ++i) {
      const float up = (static_cast<float>(whorl) + random.around(0.3F)) / static_cast<float>(whorls - 1);
      const float y = glm::mix(0.32F, 0.85F, up * (1.15F - 0.15F * up)) * tree.height;
      const float length = tree.radius * glm::mix(1.02F - 0.24F * spruce, 0.33F, up) * random.between(0.83F, 1.14F);
      heading += 2 * kPi / static_cast<float>(count);
      bough(y, heading + random.around(0.18F), length, 0.1F + 1.6F / static_cast<float>(count), 0.42F + 0.45F * spruce,
            varied(tree.green, random, 0.09F) * (0.95F + 0.14F * up), random)
          .addTo(mesh, tree);
    }
    heading += kPi / static_cast<float>(count);
  }
  lathe({{0.36F, -0.6F, kBark}, {0.2F, 0.3F}, {0.15F, 1.6F}}, 7).warp(bend).bare().addTo(mesh);
  lathe({{0.42F * tree.radius, 1.25F, tree.green * 0.55F},
         {0.2F * tree.radius, 0.55F * tree.height},
         {0, 0.9F * tree.height}},
        6)
      .warp(bend)
      .crease(kPi)
      .bare()
      .addTo(mesh);
}

void farPine(Mesh& mesh, Random& random) {
  constexpr std::array kTips{4, 4, 4, 3, 3};
  const Conifer tree(random);
  for (std::size_t tier = kTips.size(); tier-- > 0;) {
    const float up = static_cast<float>(tier) / (kTips.size() - 1);
    const float radius = tree.radius * glm::mix(1.05F, 0.3F, up);
    const vec3 base = vec3(0, tree.height * glm::mix(0.13F, 0.78F, up), 0) + jitter(random, vec3(0.08F * radius));
    skirt(base, radius, tree.height * glm::mix(0.33F, 0.22F, up), kTips[tier], tree.green, random).addTo(mesh, tree);
  }
  lathe({{0.32F, -1, kBark}, {0, tree.height * 0.5F}}, 3).crease(kPi).bare().addTo(mesh);
}

}  // namespace thaw::scene::kit
