#include "io/model/textures.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "base/error.hpp"
#include "base/language.hpp"
#include "base/text.hpp"
#include "io/bytes.hpp"

namespace thaw::io::model {
namespace {

std::string withoutPercentEscapes(const std::string& text) {
  std::string plain;
  const auto isHex = [&](std::size_t i) {
    return i < text.size() && std::isxdigit(static_cast<unsigned char>(text[i]));
  };
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool escaped = text[i] == '%' && isHex(i + 1) && isHex(i + 2);
    plain += escaped ? static_cast<char>(std::stoi(text.substr(i + 1, 2), nullptr, 16)) : text[i];
    if (escaped) i += 2;
  }
  return plain;
}

AlphaUse measureAlpha(const Image& image) {
  constexpr std::size_t kSoftEdgeTexels = 4;
  int lowest = 255;
  int highest = 0;
  std::size_t partial = 0;
  std::size_t edges = 0;
  const auto solid = [&](int x, int y) { return image.at(std::max(x, 0), std::max(y, 0), 3) >= 128; };
  for (int y = 0; y < image.size.y; ++y) {
    for (int x = 0; x < image.size.x; ++x) {
      const int alpha = image.at(x, y, 3);
      lowest = std::min(lowest, alpha);
      highest = std::max(highest, alpha);
      partial += alpha > 8 && alpha < 247;
      edges += solid(x, y) != solid(x - 1, y) || solid(x, y) != solid(x, y - 1);
    }
  }
  const bool mostlyHard = 8 * partial <= image.values.size() / 4;
  return {static_cast<float>(lowest) / 255, static_cast<float>(highest) / 255,
          edges > 0 && mostlyHard && partial <= kSoftEdgeTexels * edges};
}

}  // namespace

Path findBeside(const Path& model, std::string name) {
  std::ranges::replace(name, '\\', '/');
  const Path folder = std::filesystem::absolute(model).parent_path();
  std::error_code ignored;
  for (const std::string& spelling : {name, withoutPercentEscapes(name)}) {
    const Path given = pathFromText(spelling);
    if (std::filesystem::is_regular_file(folder / given, ignored)) return folder / given;
    const std::string wanted = lowered(textFromPath(given.filename()));
    for (const Path& near : {folder, folder / "textures", folder / "Textures", folder.parent_path() / "textures"}) {
      for (const auto& entry : std::filesystem::directory_iterator(near, ignored)) {
        if (lowered(textFromPath(entry.path().filename())) == wanted) return entry.path();
      }
    }
  }
  throw BadInput(tr("no such file"));
}

std::string Warnings::lineFor(std::string_view warning) const { return oneLine(model_ + ": " + std::string(warning)); }

void Warnings::add(std::string_view warning) { lines_.push_back(lineFor(warning)); }

std::vector<std::string> Warnings::lines() const {
  std::vector<std::string> all = lines_;
  if (!leftOut_.empty()) all.push_back(lineFor(trFormat("drawn without {}", fmt::join(leftOut_, ", "))));
  return all;
}

std::shared_ptr<const Image> Textures::get(const std::string& name, const std::function<Image()>& read) {
  const auto [entry, isNew] = images_.try_emplace(name);
  try {
    if (isNew) entry->second = std::make_shared<const Image>(read());
  } catch (const BadInput& error) {
    warnings_.add(trFormat("texture \"{}\": {}; using a plain colour", name, error.what()));
  }
  return entry->second;
}

Image Textures::readBeside(const Path& model, const std::string& name) const {
  const Path file = findBeside(model, name);
  files_.push_back(textFromPath(file));
  return readImage(file);
}

AlphaUse Textures::alphaOf(const std::shared_ptr<const Image>& texture) {
  const auto [entry, isNew] = alphas_.try_emplace(texture.get());
  if (isNew) entry->second = measureAlpha(*texture);
  return entry->second;
}

}  // namespace thaw::io::model
