// Makes the mesh of each waterfall from its rows of parcels.
#include <algorithm>

#include "base/noise.hpp"
#include "effects/water/flow/falls.hpp"
#include "render/splash/sheets.hpp"

namespace thaw::render {
namespace {

using water::Falls;
using water::kFlowCell;

/// Each parcel gives a vertex at its middle and one to each side, on the curtain's back and again on its front.
constexpr std::size_t kAcrossParcel = 3;
constexpr std::size_t kVerticesOfParcel = 2 * kAcrossParcel;
/// The streaks' time is kept small, since a float holds it. They repeat after this many seconds.
constexpr double kStreakPeriod = 64;

/// The curtain at one parcel.
struct CurtainPoint {
  SheetVertex middle;
  vec3 sideways;  ///< The unit direction to its right.
  float bulge;    ///< How far its front and its back stand from its middle.
};

CurtainPoint curtainAt(const Falls::Parcel& parcel, const Falls::Row& row, float now) {
  constexpr float kSpreadPerSecond = 0.1F;
  constexpr float kBillowsPerMetre = 2;
  constexpr float kBillowsPerSecond = 4;
  constexpr std::uint32_t kBillowPeriod = 256;
  constexpr float kMostSpread = 0.5F;
  constexpr float kStandOff = 0.03F;  // This keeps a sliding sheet clear of the rock.
  constexpr float kWhiteningSeconds = 0.62F;
  constexpr float kThinnestWhole = 0.004F;  // A sheet that is much thinner tears into strands.
  constexpr float kLeastTearing = 0.42F;    // Even a thick one opens up, once it has whitened.
  constexpr float kWhiteAtBrink = 0.8F;     // The aeration of water that was all foam when it left.
  const float speed = std::max(glm::length(parcel.velocity), 0.1F);
  const float flow = parcel.launched / row.seconds / kFlowCell;
  const float thickness = flow / speed;
  const vec3 sideways(-parcel.forward.y, 0, parcel.forward.x);
  const vec3 normal =
      glm::normalize(glm::cross(sideways, parcel.velocity / speed) + atHeight(parcel.forward, 1) * 0.01F);
  const float aged = std::min(row.age / kWhiteningSeconds, 1.0F);
  const float spread = std::min(kSpreadPerSecond * row.age * (0.3F + 4 * std::sqrt(flow)), kMostSpread);
  const float thin = kThinnestWhole / (kThinnestWhole + thickness);
  // Billows travel down with the water, and grow as they go.
  const vec2 billow((parcel.lip.x + 0.7F * parcel.lip.z) * kBillowsPerMetre, (now - row.age) * kBillowsPerSecond);
  const vec3 sway =
      (normal * (0.5F + noise(billow, 1, kBillowPeriod)) + sideways * noise(billow, 2, kBillowPeriod)) * 0.8F * spread;
  return {
      {.position = parcel.at + sway + atHeight(parcel.forward, 0) * (kStandOff * std::min(4 * aged, 1.0F)),
       .thickness = thickness,
       .normal = normal,
       .aeration = std::min(glm::mix(kWhiteAtBrink * std::sqrt(parcel.foam), 1.0F, aged) + 0.35F * parcel.churn, 1.0F),
       .source = xz(parcel.lip),
       .across = xz(sideways),
       .along = now - row.age,
       .tearing = glm::mix(thin * thin, glm::mix(kLeastTearing, 1.0F, thin), aged),
       .toEdge = -parcel.gap,
       .opacity = glm::smoothstep(1e-6F, 5e-5F, flow)},
      sideways,
      std::min(thickness / 2, std::abs(parcel.at.y - parcel.lip.y) + row.age * speed) + spread};
}

/// The point half way to a neighbour, or else the curtain's edge, where its front and back meet.
CurtainPoint besideParcel(const CurtainPoint& own, const CurtainPoint* neighbour, float side) {
  const float kFarthestNeighbour = 3 * kFlowCell;
  CurtainPoint point = own;
  SheetVertex& vertex = point.middle;
  if (neighbour == nullptr ||
      glm::distance(vertex.position, neighbour->middle.position) > kFarthestNeighbour + 2 * own.bulge) {
    const float reach = 0.7F * kFlowCell + own.bulge;
    vertex.position += own.sideways * (side * reach);
    vertex.source += vertex.across * (side * reach);
    vertex.normal = glm::normalize(vertex.normal + own.sideways * side);
    vertex.toEdge += Falls::kWhole * (1.1F + 0.5F * vertex.aeration);
    point.bulge = 0;
    return point;
  }
  const SheetVertex& other = neighbour->middle;
  const auto halfway = [](auto a, auto b) { return (a + b) * 0.5F; };
  vertex = {halfway(vertex.position, other.position),
            halfway(vertex.thickness, other.thickness),
            halfway(vertex.normal, other.normal),
            halfway(vertex.aeration, other.aeration),
            halfway(vertex.source, other.source),
            halfway(vertex.across, other.across),
            vertex.along,
            halfway(vertex.tearing, other.tearing),
            halfway(vertex.toEdge, other.toEdge),
            halfway(vertex.opacity, other.opacity)};
  point.bulge = halfway(own.bulge, neighbour->bulge);
  return point;
}

/// Adds a row's vertices, and returns the index of the first.
std::size_t addRow(Sheets& sheets, const Falls::Row& row, const std::vector<CurtainPoint>& points) {
  constexpr float kBackShift = 0.37F;  // The back has other streaks than the front, once the water has spread.
  constexpr float kBackOpacity = 0.6F;
  const std::size_t first = sheets.vertices.size();
  const auto pointOf = [&](int index) { return index == Falls::kNone ? nullptr : &points[index]; };
  for (std::size_t i = 0; i < points.size(); ++i) {
    const std::array<CurtainPoint, kAcrossParcel> across{besideParcel(points[i], pointOf(row.parcels[i].left), -1),
                                                         points[i],
                                                         besideParcel(points[i], pointOf(row.parcels[i].right), 1)};
    for (const float face : {-1.0F, 1.0F}) {
      for (const CurtainPoint& point : across) {
        SheetVertex& vertex = sheets.vertices.emplace_back(point.middle);
        vertex.position += vertex.normal * (face * point.bulge);
        if (face > 0) continue;
        vertex.source += kBackShift;
        vertex.opacity *= std::min(2 * vertex.aeration, kBackOpacity);
      }
    }
  }
  return first;
}

}  // namespace

void addCurtains(Sheets& sheets, const Falls& falls, const water::Flow& flow, vec3 eye, double seconds) {
  // It fades in over the stream, between these two distances before the brink.
  constexpr float kFaintRunUp = 0.5F;
  constexpr float kRunUp = 0.08F;
  const auto& rows = falls.rows();
  if (rows.empty()) return;
  const auto now = static_cast<float>(std::fmod(seconds, kStreakPeriod));
  const auto pointsOf = [&](const Falls::Row& row) {
    std::vector<CurtainPoint> points;
    points.reserve(row.parcels.size());
    for (const Falls::Parcel& parcel : row.parcels) points.push_back(curtainAt(parcel, row, now));
    return points;
  };

  std::vector<CurtainPoint> points;
  std::size_t firstAbove = 0;
  // The faces that are turned from the eye are drawn first.
  std::array<std::vector<std::pair<std::size_t, std::size_t>>, 2> strips;
  for (const float back : {kFaintRunUp, kRunUp}) {
    points = pointsOf(rows.front());
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Falls::Parcel& parcel = rows.front().parcels[i];
      SheetVertex& middle = points[i].middle;
      middle.position -= atHeight(parcel.forward, 0) * back;
      if (const auto stream = flow.sampleAt(xz(middle.position)))
        middle.position.y = std::max(middle.position.y, stream->level - points[i].bulge);
      middle.along += back / std::max(glm::length(parcel.velocity), 0.5F);
      middle.opacity *= back > kRunUp ? 0.0F : 1.0F;
    }
    const std::size_t first = addRow(sheets, rows.front(), points);
    for (std::size_t i = 0; back == kRunUp && i < points.size(); ++i) {
      const std::size_t front = i * kVerticesOfParcel + kAcrossParcel;
      strips[1].emplace_back(firstAbove + front, first + front);
    }
    firstAbove = first;
  }
  for (std::size_t r = 0; r < rows.size(); ++r) {
    const Falls::Row& row = rows[r];
    points = pointsOf(row);
    // Where a strand starts or ends in the air, it frays out.
    std::vector<bool> goesOn(points.size());
    for (std::size_t i = 0; r + 1 < rows.size() && i < rows[r + 1].parcels.size(); ++i) {
      if (const int above = rows[r + 1].parcels[i].above; above != Falls::kNone) goesOn[above] = true;
    }
    for (std::size_t i = 0; r > 0 && i < points.size(); ++i) {
      const Falls::Parcel& parcel = row.parcels[i];
      if (parcel.above == Falls::kNone || !(goesOn[i] || parcel.landed)) points[i].middle.toEdge = Falls::kWhole;
    }
    const std::size_t first = addRow(sheets, row, points);
    for (std::size_t i = 0; i < points.size(); ++i) {
      const int above = r == 0 ? static_cast<int>(i) : row.parcels[i].above;
      if (above == Falls::kNone || (r > 0 && rows[r - 1].parcels[above].landed)) continue;
      const bool seesFront = glm::dot(eye - points[i].middle.position, points[i].middle.normal) > 0;
      for (const std::size_t face : {0U, 1U}) {
        strips[seesFront ? face : 1 - face].emplace_back(firstAbove + above * kVerticesOfParcel + face * kAcrossParcel,
                                                         first + i * kVerticesOfParcel + face * kAcrossParcel);
      }
    }
    firstAbove = first;
  }
  for (const auto& layer : strips) {
    for (const auto& strip : layer) sheets.join(strip.first, strip.second, kAcrossParcel);
  }
}

}  // namespace thaw::render
