#include "editor/panels/chinese_font.hpp"

#include <stb_truetype.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>

#include "base/embedded.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "editor/document/folders.hpp"

namespace thaw::editor {
namespace {

constexpr std::size_t kFontLimitMib = 64;

/// The files that systems keep Chinese in, and the face of each that is Simplified. Those most like the embedded font
/// come first.
constexpr auto kSystemFonts = std::to_array<std::pair<const char*, int>>({{"wqy-microhei.ttc", 0},
                                                                          {"msyh.ttc", 0},
                                                                          {"notosanscjk-regular.ttc", 2},
                                                                          {"sourcehansanscn-regular.otf", 0},
                                                                          {"droidsansfallbackfull.ttf", 0},
                                                                          {"wqy-zenhei.ttc", 0},
                                                                          {"simsun.ttc", 0}});

std::vector<io::Path> fontFolders() {
  if (const char* windows = std::getenv("WINDIR")) return {io::pathFromText(windows) / "Fonts"};
  return {"/usr/share/fonts", "/usr/local/share/fonts", homeFolder() / ".local" / "share" / "fonts"};
}

/// By their names in lower case.
std::map<std::string, io::Path> installedFonts() {
  namespace fs = std::filesystem;
  std::map<std::string, io::Path> files;
  for (const io::Path& folder : fontFolders()) {
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
         entry != fs::end(entry); entry.increment(error)) {
      files.emplace(lowered(io::textFromPath(entry->path().filename())), entry->path());
    }
  }
  return files;
}

std::pair<std::string, int> readSystemFont() {
  const std::map<std::string, io::Path> installed = installedFonts();
  for (const auto& [name, face] : kSystemFonts) {
    try {
      if (installed.contains(name)) return {io::readFile(installed.at(name), kFontLimitMib), face};
    } catch (const BadInput&) {
      continue;  // The next font may be readable.
    }
  }
  return {};
}

bool openFace(stbtt_fontinfo& font, const FontFile& file) {
  if (file.bytes.empty()) return false;
  const auto* bytes = reinterpret_cast<const unsigned char*>(file.bytes.data());
  const int offset = stbtt_GetFontOffsetForIndex(bytes, file.face);
  return offset >= 0 && stbtt_InitFont(&font, bytes, offset) != 0;
}

}  // namespace

FontFile embeddedChineseFont() { return {embedded::chineseFonts()[0].bytes}; }

FontFile systemChineseFont() {
  static const std::pair<std::string, int> kFont = readSystemFont();
  return {kFont.first, kFont.second};
}

std::vector<std::uint8_t> drawChineseGlyph(char32_t character, float emPixels, ivec2 pen, int side) {
  for (const auto source : {embeddedChineseFont, systemChineseFont}) {
    stbtt_fontinfo font{};
    const int glyph = openFace(font, source()) ? stbtt_FindGlyphIndex(&font, static_cast<int>(character)) : 0;
    if (glyph == 0) continue;
    const float scale = stbtt_ScaleForMappingEmToPixels(&font, emPixels);
    ivec2 low{0};
    ivec2 high{0};
    stbtt_GetGlyphBitmapBox(&font, glyph, scale, scale, &low.x, &low.y, &high.x, &high.y);
    const ivec2 size = glm::min(high - low, side);
    const ivec2 corner = glm::clamp(pen + low, ivec2(0), side - size);
    std::vector<std::uint8_t> coverage(static_cast<std::size_t>(side * side));
    stbtt_MakeGlyphBitmap(&font, coverage.data() + corner.y * side + corner.x, size.x, size.y, side, scale, scale,
                          glyph);
    return coverage;
  }
  return {};
}

}  // namespace thaw::editor
