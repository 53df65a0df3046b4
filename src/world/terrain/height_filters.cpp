#include "world/terrain/height_filters.hpp"

#include <algorithm>
#include <span>

#include "base/parallel.hpp"

namespace thaw::scene {
namespace {

FloatImage blankHeights(ivec2 size) { return {size, 1, std::vector<float>(static_cast<std::size_t>(size.x) * size.y)}; }

std::span<float> rowOf(FloatImage& image, int y) {
  return std::span(image.values).subspan(static_cast<std::size_t>(y) * image.size.x, image.size.x);
}

void forEachRow(const FloatImage& image, const std::function<void(int)>& work) {
  inParallel(image.size.y, [&](std::size_t y) { work(static_cast<int>(y)); });
}

// The image pyramids are those of Burt and Adelson (1983). Past its edges an image is reflected through its outer
// samples, so that a slope carries on unbent.

constexpr int kPadding = 3;

/// A weighted sum of the rows from `first` on, with kPadding more samples at each end.
std::vector<float> blendRows(const FloatImage& image, int first, std::initializer_list<float> weights) {
  const int width = image.size.x;
  std::vector<float> padded(width + 2 * kPadding);
  float* sum = &padded[kPadding];
  const auto add = [&](int y, float weight) {
    const float* row = &image.values[static_cast<std::size_t>(std::clamp(y, 0, image.size.y - 1)) * width];
    for (int x = 0; x < width; ++x) sum[x] += weight * row[x];
  };
  for (int y = first; const float weight : weights) {
    const int edge = std::clamp(y, 0, image.size.y - 1);
    add(edge, edge == y ? weight : 2 * weight);
    if (edge != y) add(2 * edge - y, -weight);
    ++y;
  }
  for (int i = 1; i <= kPadding; ++i) {
    sum[-i] = 2 * sum[0] - sum[std::min(i, width - 1)];
    sum[width - 1 + i] = 2 * sum[width - 1] - sum[std::max(width - 1 - i, 0)];
  }
  return padded;
}

/// The next level of the pyramid. Its sample i lies on sample 2i of this one.
FloatImage reduced(const FloatImage& fine) {
  FloatImage coarse = blankHeights(fine.size / 2 + 1);
  forEachRow(coarse, [&](int y) {
    const std::vector<float> padded = blendRows(fine, 2 * y - 2, {1, 4, 6, 4, 1});
    const float* at = &padded[kPadding];
    for (float& value : rowOf(coarse, y)) {
      value = (at[-2] + 4 * at[-1] + 6 * at[0] + 4 * at[1] + at[2]) / 256;
      at += 2;
    }
  });
  return coarse;
}

/// Row `y` of a level, interpolated from the next.
std::vector<float> expandedRow(const FloatImage& coarse, int y) {
  const std::vector<float> padded =
      y % 2 == 0 ? blendRows(coarse, y / 2 - 1, {1, 6, 1}) : blendRows(coarse, y / 2, {4, 4});
  const float* at = &padded[kPadding];
  std::vector<float> row(2 * coarse.size.x);
  for (int x = 0; x < coarse.size.x; ++x) {
    row[2 * x] = (at[x - 1] + 6 * at[x] + at[x + 1]) / 64;
    row[2 * x + 1] = (at[x] + at[x + 1]) / 16;
  }
  return row;
}

/// Rounding adds detail whose mean square is a twelfth of a step squared. So wherever the levels up to this one hold
/// about that much in all, this one's detail is terraces, and is dropped. `finerEnergy` is what the finer levels hold.
void dropFaintDetail(FloatImage& heights, const FloatImage& finerEnergy, float step, int levels) {
  constexpr vec2 kKeptBetween{0.1F, 0.3F};  // Mean squares, in steps.
  if (levels == 0 || std::min(heights.size.x, heights.size.y) <= 2 * kPadding) return;
  FloatImage coarse = reduced(heights);
  forEachRow(heights, [&](int y) {
    std::ranges::transform(rowOf(heights, y), expandedRow(coarse, y), rowOf(heights, y).begin(), std::minus());
  });

  FloatImage energy = finerEnergy.values.empty() ? blankHeights(coarse.size) : reduced(finerEnergy);
  forEachRow(energy, [&](int y) {
    const std::span<const float> upper = rowOf(heights, std::min(2 * y, heights.size.y - 2));
    const std::span<const float> lower = rowOf(heights, std::min(2 * y, heights.size.y - 2) + 1);
    for (int x = 0; float& sum : rowOf(energy, y)) {
      const int left = std::min(2 * x++, heights.size.x - 2);
      const vec4 detail(upper[left], upper[left + 1], lower[left], lower[left + 1]);
      sum += glm::dot(detail, detail) / (4 * step * step);
    }
  });
  dropFaintDetail(coarse, energy, step, levels - 1);

  const FloatImage broadEnergy = reduced(energy);
  FloatImage& kept = energy;
  forEachRow(kept, [&](int y) {
    const std::vector<float> around = expandedRow(broadEnergy, y);
    for (int x = 0; float& share : rowOf(kept, y)) share = glm::smoothstep(kKeptBetween.x, kKeptBetween.y, around[x++]);
  });
  forEachRow(heights, [&](int y) {
    const std::vector<float> broad = expandedRow(coarse, y);
    const std::vector<float> share = expandedRow(kept, y);
    const std::span<float> row = rowOf(heights, y);
    for (std::size_t x = 0; x < row.size(); ++x) row[x] = broad[x] + share[x] * row[x];
  });
}

/// The mean of the known samples in the three by three round one, or NaN.
float meanAround(const FloatImage& heights, ivec2 middle) {
  float sum = 0;
  float count = 0;
  for (int y = std::max(middle.y - 1, 0); y <= std::min(middle.y + 1, heights.size.y - 1); ++y) {
    for (int x = std::max(middle.x - 1, 0); x <= std::min(middle.x + 1, heights.size.x - 1); ++x) {
      if (std::isnan(heights.at(x, y))) continue;
      sum += heights.at(x, y);
      ++count;
    }
  }
  return count > 0 ? sum / count : NAN;
}

/// Enlarges the rows by the monotone cubic of Fritsch and Carlson (1980), and writes them as columns.
FloatImage enlargedAndTransposed(const FloatImage& heights, int factor) {
  const int last = heights.size.x - 1;
  FloatImage result = blankHeights({heights.size.y, last * factor + 1});
  forEachRow(heights, [&](int y) {
    const auto rise = [&](int x) { return heights.at(x + 1, y) - heights.at(x, y); };
    const auto tangent = [&](int x) {
      const float before = rise(std::max(x - 1, 0));
      const float after = rise(std::min(x, last - 1));
      const float most = before * after > 0 ? 3 * std::min(std::abs(before), std::abs(after)) : 0;
      return std::clamp((before + after) / 2, -most, most);
    };
    for (int x = 0; x < last; ++x) {
      const vec2 bend = vec2(tangent(x), tangent(x + 1)) - rise(x);
      for (int i = 0; i <= factor; ++i) {
        const float t = static_cast<float>(i) / static_cast<float>(factor);
        rowOf(result, x * factor + i)[y] = heights.at(x, y) + t * (rise(x) + (1 - t) * ((1 - t) * bend.x - t * bend.y));
      }
    }
  });
  return result;
}

}  // namespace

// This is the pull-push of Gortler and others (1996): a gap takes its heights from a coarser level, where it is
// smaller.
void fillGaps(FloatImage& heights) {
  constexpr int kSmoothings = 4;
  std::vector<bool> isGap(heights.values.size());
  for (std::size_t i = 0; i < isGap.size(); ++i) isGap[i] = std::isnan(heights.values[i]);
  if (std::find(isGap.begin(), isGap.end(), true) == isGap.end()) return;
  FloatImage coarse = blankHeights(heights.size / 2 + 1);
  forEachRow(coarse, [&](int y) {
    for (int x = 0; float& mean : rowOf(coarse, y)) mean = meanAround(heights, 2 * ivec2(x++, y));
  });
  fillGaps(coarse);
  for (int pass = 0; pass <= kSmoothings; ++pass) {
    for (int y = 0; y < heights.size.y; ++y) {
      const std::vector<float> guess = pass == 0 ? expandedRow(coarse, y) : std::vector<float>();
      const std::size_t first = static_cast<std::size_t>(y) * heights.size.x;
      for (int x = 0; x < heights.size.x; ++x) {
        if (isGap[first + x]) heights.values[first + x] = pass == 0 ? guess[x] : meanAround(heights, {x, y});
      }
    }
  }
}

void removeTerraces(FloatImage& heights, float step) {
  constexpr int kLevels = 7;  // They take out terraces up to a few hundred samples wide.
  dropFaintDetail(heights, {}, step, kLevels);
}

FloatImage enlarged(const FloatImage& heights, ivec2 factor) {
  return enlargedAndTransposed(enlargedAndTransposed(heights, factor.x), factor.y);
}

}  // namespace thaw::scene
