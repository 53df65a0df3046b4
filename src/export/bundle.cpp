#include "export/bundle.hpp"

#include "base/error.hpp"
#include "base/language.hpp"
#include "io/image.hpp"

namespace thaw::exporting {

bool addImage(Bundle& bundle, const std::string& path, const params::Spec& spec, const params::Value& value) {
  const auto& text = std::get<std::string>(value);
  if (text.empty()) return false;
  try {
    const std::optional<params::Gradient> gradient = spec.gradientOf(value);
    const Image image = gradient ? gradient->image() : io::readImage(io::pathFromText(text));
    bundle.files[path] = io::encodePng(image);
    return true;
  } catch (const BadInput& error) {
    bundle.leftOut.push_back(trFormat("The image of {} could not be read: {}", spec.key, error.what()));
    return false;
  }
}

void addFolder(Bundle& bundle, std::span<const embedded::File> files, std::string_view folder, std::string_view into) {
  for (const embedded::File& file : files) {
    if (file.path.starts_with(folder))
      bundle.files[std::string(into).append(file.path.substr(folder.size()))] = file.bytes;
  }
}

void leaveOutSimulations(Bundle& bundle) {
  bundle.leftOut.emplace_back(
      tr("The snowpack, the current and the ice are not simulated there. The maps of thaw render hold their shapes."));
}

std::string digestOf(std::string_view bytes) {
  // This is the 64-bit FNV-1a hash.
  constexpr std::uint64_t kOffsetBasis = 0xcbf29ce484222325;
  constexpr std::uint64_t kPrime = 0x100000001b3;
  std::uint64_t hash = kOffsetBasis;
  for (const unsigned char byte : bytes) hash = (hash ^ byte) * kPrime;
  return fmt::format("{:016x}", hash);
}

}  // namespace thaw::exporting
