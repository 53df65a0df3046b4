#include "effects/water/ice/fracture.hpp"

#include <algorithm>

#include "effects/water/flow/page.hpp"

namespace thaw::water {
namespace {

/// The directions of radial cracks, in order. No two wedges are equally wide.
std::vector<vec2> radialCracks(Random& random) {
  constexpr float kStray = 0.36F;  // Of the mean angle between two.
  const auto count = static_cast<int>(random.between(7, 11));
  const float first = random.between(0, 2 * kPi);
  std::vector<vec2> cracks;
  cracks.reserve(count);
  for (int i = 0; i < count; ++i)
    cracks.push_back(
        unitAt(first + 2 * kPi * (static_cast<float>(i) + random.around(kStray)) / static_cast<float>(count)));
  return cracks;
}

}  // namespace

Fracture fractureRound(vec2 centre, float crushed, float radius, Random& random) {
  constexpr float kNarrowestRing = 0.16F;
  const std::vector<vec2> cracks = radialCracks(random);
  Fracture fracture;
  for (std::size_t i = 0; i < cracks.size(); ++i) {
    const vec2 right = cracks[i];
    const vec2 left = cracks[(i + 1) % cracks.size()];
    // Each wedge snaps off by itself, so its rings do not line up with its neighbours'. These are the distances at
    // which a ring meets its right crack and its left.
    const auto ringAt = [&](float distance) {
      const float skew = random.around(0.13F);
      return distance * vec2(1 + skew, 1 - skew);
    };
    const vec2 outermost = ringAt(radius * random.between(0.72F, 1.12F));
    const float bulgeAt = random.between(0.3F, 0.7F);
    const vec2 bulge = glm::mix(right * outermost.x, left * outermost.y, bulgeAt) * random.between(1.03F, 1.14F);
    fracture.outline.insert(fracture.outline.end(),
                            {centre + right * outermost.x, centre + bulge, centre + left * outermost.y});
    fracture.crackEnds.push_back(centre + right * outermost.x);

    vec2 inner = glm::min(ringAt(crushed * random.between(1, 1.25F)), outermost);
    for (bool isLast = false; !isLast;) {
      const float middle = (inner.x + inner.y) / 2;
      vec2 outer =
          glm::max(ringAt(middle + std::max(kNarrowestRing, 0.25F * radius) * random.between(0.9F, 2.4F)), inner);
      isLast = outer.x > outermost.x - kNarrowestRing || outer.y > outermost.y - kNarrowestRing;
      if (isLast) outer = outermost;
      Polygon piece{centre + right * inner.x, centre + right * outer.x, centre + left * outer.y,
                    centre + left * inner.y};
      if (isLast) piece.insert(piece.begin() + 2, centre + bulge);
      fracture.pieces.push_back(std::move(piece));
      inner = outer;
    }
  }
  return fracture;
}

Fracture fractureAcross(Polygon outline, float area, Random& random) {
  Fracture fracture{outline, {}, {}};
  std::vector<Polygon> whole{std::move(outline)};
  while (!whole.empty()) {
    Polygon piece = std::move(whole.back());
    whole.pop_back();
    // A few pieces are left several times as large as the rest.
    const float luck = random.between(0, 1);
    if (areaOf(piece) < area * (0.5F + 5 * luck * luck * luck)) {
      fracture.pieces.push_back(std::move(piece));
      continue;
    }
    // It breaks across its length, somewhere near the middle.
    const vec2 middle = centroidOf(piece);
    const vec2 tip = *std::ranges::max_element(piece, {}, [&](vec2 corner) { return glm::distance(corner, middle); });
    const vec2 through = glm::mix(middle, tip, random.between(-0.15F, 0.35F));
    auto [left, right] = split(piece, through, turnedBy(leftOf(tip - middle), unitAt(random.around(0.5F))));
    if (left.size() < 3 || right.size() < 3) continue;
    whole.push_back(std::move(left));
    whole.push_back(std::move(right));
  }
  return fracture;
}

Polygon tileAt(ivec2 place) {
  constexpr float kStray = 0.24F;  // Of a side. Any more, and a tile might not be convex.
  Polygon tile;
  for (const ivec2 offset : {ivec2(0, 0), ivec2(1, 0), ivec2(1, 1), ivec2(0, 1)}) {
    const ivec2 node = place + offset;
    Random random(hashBits(static_cast<std::uint32_t>(node.x)) ^ static_cast<std::uint32_t>(node.y));
    const float strayX = random.around(kStray);
    tile.push_back((vec2(node) + vec2(strayX, random.around(kStray))) * kFlowPageMetres);
  }
  return tile;
}

Polygon tileOver(vec2 point) {
  const ivec2 place = flowPageOf(flowCellAt(point));
  for (int i = 0; i < 9; ++i) {
    if (Polygon tile = tileAt(place + ivec2(i % 3, i / 3) - 1); distanceTo(tile, point) <= 0) return tile;
  }
  return tileAt(place);
}

}  // namespace thaw::water
