#include "effects/snow/brushes.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "base/error.hpp"

namespace thaw::snow {
namespace {

using glm::smoothstep;

// In these drawings x runs to the right and y to the front, seen from above.

/// About the distance outside an oval.
float oval(vec2 p, vec2 centre, vec2 radii) {
  return (glm::length((p - centre) / radii) - 1) * std::min(radii.x, radii.y);
}
float inside(float distance) { return smoothstep(0.015F, -0.015F, distance); }
/// 1 on ribs and 0 in the grooves between them, one of each a unit.
float ribs(float x) { return smoothstep(0.13F, 0.3F, std::abs(x - std::round(x))); }

/// A sole with a tread. Its edge is plain, or the grooves would run on up the wall as flutes.
float sole(float outline, float tread) {
  return inside(outline) * (1 - 0.2F * (1 - tread) * smoothstep(-0.03F, -0.1F, outline));
}

float forefoot(vec2 p) {
  const vec2 blunt(p.x, 0.36F + std::copysign(std::pow(std::abs(p.y - 0.36F) / 0.6F, 1.2F) * 0.6F, p.y - 0.36F));
  const float outline = oval(blunt, {0, 0.36F}, {0.41F, 0.6F});
  return sole(outline, ribs((p.y + 0.5F * std::abs(p.x)) * 3.5F));
}

float rightBoot(vec2 p) {
  p.x += 0.07F * p.y * p.y * (p.y > 0 ? 1.0F : 0.3F);
  const float heel = sole(std::max(oval(p, {0.01F, -0.55F}, {0.34F, 0.41F}), p.y + 0.38F), ribs(p.y * 3.5F + 0.35F));
  const float arch = inside(oval(p, {0.06F, -0.15F}, {0.27F, 0.75F}));
  return std::max({forefoot(p), 0.62F * arch, heel});
}

float toe(vec2 p) { return inside(oval(p, {0, 0.62F}, {0.3F, 0.33F})) * smoothstep(0.0F, 0.75F, p.y) * forefoot(p); }

float paw(vec2 p) {
  p.x = std::abs(p.x);
  const float pads = std::min({oval(p, {0, -0.35F}, {0.36F, 0.42F}), oval(p, {0.24F, -0.55F}, {0.28F, 0.26F}),
                               oval(p, {0.25F, 0.6F}, {0.17F, 0.29F}), oval(p, {0.66F, 0.14F}, {0.16F, 0.26F})});
  return std::max(inside(pads), 0.35F * inside(oval(p, {0, 0}, {0.7F, 0.8F})));
}

float hoof(vec2 p) {
  p.x = std::abs(p.x);
  const float claw = inside(std::max(oval(p, {0.24F - 0.12F * p.y, 0.1F}, {0.4F, 0.85F}), 0.1F + 0.05F * p.y - p.x));
  return std::max(claw, 0.7F * inside(oval(p, {0.42F, -0.86F}, {0.11F, 0.11F})));
}

float tyre(vec2 p) {
  const float lugs =
      ribs(p.y * 3 + 1.6F * std::abs(p.x) + (p.x > 0 ? 0.5F : 0)) * smoothstep(0.02F, 0.07F, std::abs(p.x));
  return inside(std::abs(p.x) - 0.48F) * (0.72F + 0.28F * lugs);
}

float ski(vec2 p) {
  const float width = 0.13F * std::sqrt(smoothstep(1.0F, 0.72F, p.y));
  return inside(std::max(std::abs(p.x) - width, -0.97F - p.y)) * (0.3F + 0.7F * smoothstep(1.0F, 0.55F, p.y));
}

struct Drawing {
  std::string_view name;
  float (*depth)(vec2);
};
constexpr std::array<Drawing, 7> kDrawings{{{"boot-left",
                                             [](vec2 p) {
                                               return rightBoot({-p.x, p.y});
                                             }},
                                            {"boot-right", rightBoot},
                                            {"toe", toe},
                                            {"paw", paw},
                                            {"hoof", hoof},
                                            {"tyre", tyre},
                                            {"ski", ski}}};

}  // namespace

std::vector<std::string_view> brushNames() {
  std::vector<std::string_view> names{"round"};
  for (const Drawing& drawing : kDrawings) names.push_back(drawing.name);
  return names;
}

FloatImage brushFromPicture(const Image& image) {
  const auto grey = [&](int x, int y) {
    return static_cast<float>(image.at(x, y, 0) + image.at(x, y, 1) + image.at(x, y, 2)) / 765;
  };
  const auto alpha = [&](int x, int y) { return static_cast<float>(image.at(x, y, 3)) / 255; };
  const ivec2 last = image.size - 1;
  const auto corners = [&](auto value) {
    return (value(0, 0) + value(last.x, 0) + value(0, last.y) + value(last.x, last.y)) / 4;
  };
  const bool cutOut = corners(alpha) < 0.5F;
  // An image that is light all over is a solid block, not an empty page.
  const bool onWhite = corners(grey) > 0.9F && *std::ranges::min_element(image.values) < 128;

  FloatImage brush{ivec2(kBrushSide), 1, std::vector<float>(static_cast<std::size_t>(kBrushSide) * kBrushSide)};
  const float scale = static_cast<float>(std::max(image.size.x, image.size.y)) / static_cast<float>(kBrushSide);
  const int samples = std::clamp(static_cast<int>(scale), 2, 8);
  for (int i = 0; i < kBrushSide * samples; ++i) {
    for (int j = 0; j < kBrushSide * samples; ++j) {
      const vec2 centred = (vec2(j, i) + 0.5F) / static_cast<float>(samples) - static_cast<float>(kBrushSide) / 2;
      const ivec2 p(glm::floor(centred * scale + vec2(image.size) / 2.0F));
      if (p != glm::clamp(p, ivec2(0), last)) continue;
      const float ink = cutOut ? 1 : onWhite ? 1 - grey(p.x, p.y) : grey(p.x, p.y);
      brush.values[i / samples * kBrushSide + j / samples] +=
          ink * alpha(p.x, p.y) / static_cast<float>(samples * samples);
    }
  }
  return brush;
}

FloatImage builtInBrush(std::string_view name) {
  const std::span<const Drawing> drawings(kDrawings);
  const auto drawing = std::ranges::find(drawings, name, &Drawing::name);
  if (drawing == drawings.end()) throwUnknown("brush", name, brushNames());
  FloatImage brush{ivec2(kBrushSide), 1};
  for (int row = 0; row < kBrushSide; ++row) {
    for (int column = 0; column < kBrushSide; ++column) {
      const vec2 p = (vec2(column, row) + 0.5F) * (2 / static_cast<float>(kBrushSide)) - 1.0F;
      brush.values.push_back(drawing->depth({p.x, -p.y}));
    }
  }
  return brush;
}

}  // namespace thaw::snow
