#include "editor/panels/wide_glyphs.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <set>

#include "editor/panels/chinese_font.hpp"
#include "gl/borrowed_texture.hpp"

namespace thaw::editor {
namespace {

/// The height of a Chinese character, as a share of the line's.
constexpr float kEmShare = 0.875F;

}  // namespace

#if IMGUI_VERSION_NUM >= 19200

WideGlyphs::WideGlyphs(float fontPixels) : side_(static_cast<int>(fontPixels)), em_(kEmShare * fontPixels) {
  for (const FontFile& file : {embeddedChineseFont(), systemChineseFont()}) {
    if (file.bytes.empty()) continue;
    ImFontConfig config;
    config.MergeMode = true;
    config.FontDataOwnedByAtlas = false;
    config.FontNo = file.face;
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(file.bytes.data()),
                                               static_cast<int>(file.bytes.size()), fontPixels, &config);
  }
}
void WideGlyphs::finish() {}
void WideGlyphs::resolve(ImDrawData& /*frame*/) {}

#else

namespace {

/// A window full of Chinese shows about 400 different characters.
constexpr int kCellsAcross = 32;
constexpr std::size_t kCells = std::size_t{kCellsAcross} * kCellsAcross;

/// Radicals, punctuation, kana and ideographs; Hangul; compatibility ideographs; and full-width forms.
constexpr auto kWideRanges = std::to_array<std::pair<char32_t, char32_t> >(
    {{0x2E80, 0x9FFF}, {0xAC00, 0xD7A3}, {0xF900, 0xFAFF}, {0xFF01, 0xFF60}});

/// A stand-in's U runs from -2c to -2c - 1 for the character c, and its V from 0 to 1. No real U is negative.
float standInU(char32_t character, float across) { return -(2 * static_cast<float>(character) + across); }
char32_t characterAt(float u) { return static_cast<char32_t>(-u / 2); }

template <class Visit>
void forEachStandIn(ImDrawData& frame, Visit visit) {
  for (int i = 0; i < frame.CmdListsCount; ++i) {
    for (ImDrawVert& vertex : frame.CmdLists[i]->VtxBuffer) {
      if (vertex.uv.x < 0) visit(vertex, characterAt(vertex.uv.x));
    }
  }
}

/// What shows for a character that no font has.
std::vector<std::uint8_t> hollowSquare(int side) {
  std::vector<std::uint8_t> coverage;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      coverage.push_back(std::min({x, y, side - 1 - x, side - 1 - y}) == side / 5 ? 255 : 0);
    }
  }
  return coverage;
}

}  // namespace

WideGlyphs::WideGlyphs(float fontPixels) : side_(static_cast<int>(fontPixels)), em_(std::round(kEmShare * fontPixels)) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  const int across = kCellsAcross * side_;
  atlas.Flags |= ImFontAtlasFlags_NoPowerOfTwoHeight;
  atlas.TexDesiredWidth = static_cast<int>(std::bit_ceil(static_cast<unsigned>(across + 2 * atlas.TexGlyphPadding)));
  room_ = atlas.AddCustomRectRegular(across, across);
}

void WideGlyphs::finish() {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Build();
  ImFont& font = *atlas.Fonts[0];
  ImFontGlyph glyph{};
  glyph.Visible = 1;
  glyph.AdvanceX = em_;
  glyph.X0 = -std::floor((static_cast<float>(side_) - em_) / 2);
  glyph.X1 = glyph.X0 + static_cast<float>(side_);
  glyph.Y1 = static_cast<float>(side_);
  glyph.V1 = 1;
  for (const auto& [first, last] : kWideRanges) {
    for (char32_t character = first; character <= last; ++character) {
      glyph.Codepoint = static_cast<ImWchar>(character);
      glyph.U0 = standInU(character, 0);
      glyph.U1 = standInU(character, 1);
      font.Glyphs.push_back(glyph);
    }
  }
  font.BuildLookupTable();
}

ivec2 WideGlyphs::cornerOf(int cell) const {
  const ImFontAtlasCustomRect& room = *ImGui::GetIO().Fonts->GetCustomRectByIndex(room_);
  return ivec2(room.X, room.Y) + ivec2(cell % kCellsAcross, cell / kCellsAcross) * side_;
}

void WideGlyphs::fill(int cell, char32_t character) const {
  const ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  const ivec2 pen{(side_ - static_cast<int>(em_)) / 2, std::lround(atlas.Fonts[0]->Ascent)};
  std::vector<std::uint8_t> coverage = drawChineseGlyph(character, em_, pen, side_);
  if (coverage.empty()) coverage = hollowSquare(side_);
  std::vector<std::uint8_t> texels;
  for (const std::uint8_t alpha : coverage) texels.insert(texels.end(), {255, 255, 255, alpha});
  // ImTextureID is a pointer in some versions of ImGui and an integer in others, and only this cast takes both.
  const auto texture = static_cast<std::uint32_t>((std::uintptr_t)atlas.TexID);
  gl::uploadToBorrowed(texture, {cornerOf(cell), ivec2(side_)}, texels.data());
}

void WideGlyphs::resolve(ImDrawData& frame) {
  std::set<char32_t> shown;
  forEachStandIn(frame, [&](const ImDrawVert& /*vertex*/, char32_t character) { shown.insert(character); });
  const auto isNew = [&](char32_t character) { return !cells_.contains(character); };
  if (cells_.size() + std::ranges::count_if(shown, isNew) > kCells) cells_.clear();
  for (const char32_t character : shown) {
    if (!isNew(character) || cells_.size() == kCells) continue;
    const auto cell = static_cast<int>(cells_.size());
    cells_.emplace(character, cell);
    fill(cell, character);
  }

  const ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  forEachStandIn(frame, [&](ImDrawVert& vertex, char32_t character) {
    const auto cell = cells_.find(character);
    if (cell == cells_.end()) {
      vertex.col = 0;
      return;
    }
    const vec2 share{standInU(character, 0) - vertex.uv.x, vertex.uv.y};
    const vec2 texel = vec2(cornerOf(cell->second)) + share * static_cast<float>(side_);
    vertex.uv = {texel.x * atlas.TexUvScale.x, texel.y * atlas.TexUvScale.y};
    vertex.pos.x = std::round(vertex.pos.x);  // Latin letters before it leave the pen between pixels.
  });
}

#endif

}  // namespace thaw::editor
