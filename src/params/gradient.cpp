#include "params/gradient.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "base/error.hpp"
#include "base/language.hpp"

namespace thaw::params {
namespace {

std::string_view withoutSpaces(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

/// Whether all of the text is one number.
template <class Number, class... Base>
bool readWhole(std::string_view text, Number& number, Base... base) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base...);
  return error == std::errc() && end == text.data() + text.size();
}

Gradient::Stop parseStop(std::string_view text, float evenPosition) {
  const std::string_view color = text.substr(0, text.find(' '));
  const std::string_view position = withoutSpaces(text.substr(color.size()));
  unsigned rgb = 0;
  if (color.size() != 7 || color[0] != '#' || !readWhole(color.substr(1), rgb, 16))
    throw BadInput(trFormat("the stop \"{}\" does not start with a colour such as #ffcc88", text));
  Gradient::Stop stop{vec3(rgb >> 16, (rgb >> 8) & 255, rgb & 255) / 255.0F, evenPosition};
  const bool valid =
      position.empty() || (readWhole(position, stop.position) && stop.position >= 0 && stop.position <= 1);
  if (!valid) throw BadInput(trFormat("the stop \"{}\" needs a position from 0 to 1", text));
  return stop;
}

glm::ivec3 bytesOf(vec3 color) { return glm::round(glm::clamp(color, 0.0F, 1.0F) * 255.0F); }

}  // namespace

Gradient Gradient::parse(std::string_view text) {
  const auto count = static_cast<std::size_t>(std::ranges::count(text, ',')) + 1;
  if (count > kMostStops) throw BadInput(trFormat("a gradient has at most {} stops, not {}", kMostStops, count));
  Gradient gradient;
  for (std::size_t i = 0, start = 0; i < count; ++i) {
    const std::size_t end = text.find(',', start);
    const float even = static_cast<float>(i) / std::max(static_cast<float>(count) - 1, 1.0F);
    gradient.stops.push_back(parseStop(withoutSpaces(text.substr(start, end - start)), even));
    start = end + 1;
  }
  std::ranges::stable_sort(gradient.stops, {}, &Stop::position);
  return gradient;
}

std::string Gradient::text() const {
  std::string list;
  for (const Stop& stop : stops) {
    const glm::ivec3 rgb = bytesOf(stop.color);
    list += fmt::format("{}#{:02x}{:02x}{:02x} {}", list.empty() ? "" : ", ", rgb.r, rgb.g, rgb.b, stop.position);
  }
  return list;
}

vec3 Gradient::colorAt(float position) const {
  const auto after = std::ranges::upper_bound(stops, position, {}, &Stop::position);
  if (after == stops.begin()) return stops.front().color;
  if (after == stops.end()) return stops.back().color;
  const Stop& before = after[-1];
  return glm::mix(before.color, after->color, (position - before.position) / (after->position - before.position));
}

Image Gradient::image() const {
  constexpr int kWidth = 256;
  Image row{{kWidth, 1}, 4, {}};
  for (int x = 0; x < kWidth; ++x) {
    const ivec4 pixel(bytesOf(colorAt(static_cast<float>(x) / (kWidth - 1))), 255);
    for (int channel = 0; channel < 4; ++channel) row.values.push_back(static_cast<std::uint8_t>(pixel[channel]));
  }
  return row;
}

bool isListOfStops(std::string_view text) {
  const std::size_t dot = text.rfind('.');
  if (!text.starts_with('#')) return false;
  const bool hasExtension = dot < text.size() - 1 && std::isalpha(static_cast<unsigned char>(text[dot + 1])) != 0;
  return !hasExtension;
}

}  // namespace thaw::params
