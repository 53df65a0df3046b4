#include <fmt/format.h>

#include <cstring>
#include <nlohmann/json.hpp>
#include <random>
#include <set>
#include <sstream>

#include "base/catalogue.hpp"
#include "base/embedded.hpp"
#include "base/error.hpp"
#include "base/language.hpp"
#include "editor/panels/chinese_font.hpp"
#include "editor/panels/line_breaks.hpp"
#include "editor/panels/widgets.hpp"
#include "editor/rig.hpp"
#include "editor/session/search.hpp"
#include "effects/snow/brushes.hpp"
#include "world/files/file_fields.hpp"

namespace thaw::embedded {
std::span<const File> sourceTexts();
}

namespace thaw::test {
namespace {

using Texts = std::set<std::string>;

/// The interface is Chinese while this lasts.
struct InChinese {
  InChinese() { setLanguage(Language::Chinese); }
  ~InChinese() { setLanguage(Language::English); }
};

void addParameterTexts(Texts& texts) {
  for (const params::Spec& spec : engine::parameters().specs()) {
    texts.insert({editor::labelOf(spec), editor::inWords(spec.group()), std::string(spec.help),
                  std::string(spec.section.title)});
    for (const std::string_view choice : spec.choices) texts.emplace(choice);
    for (const params::NamedGradient& gradient : spec.gradients) texts.emplace(gradient.name);
  }
}

void addTeachingTexts(Texts& texts, const nlohmann::json& json) {
  const Texts shownKeys{"title", "why", "text", "caption", "wrong_label", "right_label"};
  for (const auto& item : json.items()) {
    if (shownKeys.contains(item.key())) texts.insert(item.value().get<std::string>());
    if (item.value().is_structured() && item.key() != "scene") addTeachingTexts(texts, item.value());
  }
}

Texts everyShownText() {
  Texts texts;
  for (const auto& entry : indexCatalogue(embedded::sourceTexts()[0].bytes)) texts.emplace(entry.first);
  addParameterTexts(texts);
  for (const embedded::File& file : embedded::assets()) {
    if (file.path.starts_with("assets/lessons/") || file.path.starts_with("assets/walkthroughs/"))
      addTeachingTexts(texts, nlohmann::json::parse(file.bytes, nullptr, true, true));
  }
  for (const std::string& name : scene::builtInScenes()) texts.insert(editor::inWords(name));
  for (const scene::Shape& shape : scene::shapes()) texts.emplace(shape.name);
  for (const std::string_view name : snow::brushNames()) texts.emplace(name);
  for (const std::string_view name : scene::file::kLandscapes) texts.emplace(name);
  std::erase_if(texts, [](const std::string& text) { return text.find_first_not_of("0123456789") == text.npos; });
  return texts;
}

/// As po/zh_CN.po spells it.
std::string entryFor(std::string_view key) {
  const std::size_t mark = key.find(kAfterContext);
  const std::string context = mark == key.npos ? "" : fmt::format("msgctxt \"{}\"\n", key.substr(0, mark));
  return fmt::format("{}msgid {}\nmsgstr \"\"\n\n", context, nlohmann::json(key.substr(mark + 1)).dump());
}

/// Each placeholder's argument and format, such as "1:.2f".
Texts placeholdersIn(std::string_view text) {
  Texts found;
  int next = 0;
  for (std::size_t open = text.find('{'); open != text.npos; open = text.find('{', open + 1)) {
    const std::string inside(text.substr(open + 1, text.find('}', open) - open - 1));
    found.insert(inside.empty() || inside[0] == ':' ? std::to_string(next++) + inside
                                                    : inside.substr(0, inside.find_first_not_of("0123456789:.fg")));
  }
  return found;
}

/// Of valid UTF-8, those of three bytes from U+3000 on.
std::set<char32_t> wideCharactersIn(std::string_view text) {
  std::set<char32_t> found;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(text[i + at]); };
    if (byte(0) >= 0xE3U) found.insert((byte(0) & 0xFU) << 12U | (byte(1) & 0x3FU) << 6U | (byte(2) & 0x3FU));
  }
  return found;
}

std::string utf8Of(char32_t wide) {
  return {static_cast<char>(0xE0U | wide >> 12U), static_cast<char>(0x80U | (wide >> 6U & 0x3FU)),
          static_cast<char>(0x80U | (wide & 0x3FU))};
}

TEST_CASE("The catalogue has every text that the window shows, and no other", "[language]") {
  const Texts shown = everyShownText();
  REQUIRE(shown.size() > 1000);
  std::string missing;
  for (const std::string& text : shown) {
    if (!chineseCatalogue().contains(text)) missing += entryFor(text);
  }
  std::string stale;
  for (const auto& entry : chineseCatalogue()) {
    if (!shown.contains(std::string(entry.first))) stale += entryFor(entry.first);
  }
  // Catch would wrap the lines, and they are for pasting.
  if (!missing.empty()) fmt::print("# Add these to po/zh_CN.po, with their Chinese:\n\n{}", missing);
  if (!stale.empty()) fmt::print("# Delete these from po/zh_CN.po:\n\n{}", stale);
  CHECK(missing.empty());
  CHECK(stale.empty());
}

TEST_CASE("Each translation has the placeholders of its English, and a glyph for each character", "[language]") {
  std::set<char32_t> characters;
  for (const auto& entry : chineseCatalogue()) {
    CAPTURE(entry.first);
    CHECK(placeholdersIn(entry.second) == placeholdersIn(entry.first));
    characters.merge(wideCharactersIn(entry.second));
  }
  for (const char32_t character : characters) {
    CAPTURE(utf8Of(character));
    CHECK(std::ranges::count(editor::drawChineseGlyph(character, 14, {1, 13}, 16), 0) > 0);
  }
  CHECK(editor::embeddedChineseFont().bytes.size() < 800'000);
}

TEST_CASE("A translation whose placeholders do not fit gives way to the English", "[language]") {
  const std::string name = "{}.png";
  const int count = 3;
  const auto with = [&](std::string_view translation) {
    return formatEither(translation, "{} has {}", fmt::make_format_args(name, count));
  };
  CHECK(with("{1} in {0}") == "3 in {}.png");
  for (const char* faulty : {"{} {} {}", "{2}", "{:.2f} {}", "{0} {}", "{", "}", "{name}"})
    CHECK(with(faulty) == "{}.png has 3");
}

TEST_CASE("Messages follow the language, and a text that is not in the catalogue stays as it is", "[language]") {
  CHECK(trFormat("Saved {}", "a.json") == "Saved a.json");
  const InChinese chinese;
  CHECK(trFormat("Saved {}", "a.json") == "\u5DF2\u4FDD\u5B58 a.json");
  CHECK(tr(std::string("not a text of Thaw's")) == "not a text of Thaw's");
  CHECK(tr(std::string()).empty());
  CHECK_THROWS_WITH(engine::parameters().spec("snow.brem"), Catch::Contains(std::string(tr("parameter"))));
  CHECK_THROWS_AS(languageNamed("fr"), BadInput);
}

TEST_CASE("Search finds each parameter by its name in either language, whichever is showing", "[language]") {
  const auto finds = [](const params::Spec& spec, std::string_view query) {
    return std::ranges::count(editor::search(engine::parameters(), query), &spec) == 1;
  };
  const params::Spec& berm = engine::parameters().spec("snow.berm");
  const std::string english = editor::labelOf(berm);
  const std::string chinese(translated(english, Language::Chinese));
  REQUIRE(chinese != english);
  CHECK(finds(berm, chinese));
  CHECK(finds(berm, translated(berm.help, Language::Chinese)));
  CHECK(finds(berm, std::string(translated("Snow", Language::Chinese)) + "\u3000" + chinese));
  CHECK_FALSE(finds(engine::parameters().spec("toon.bands"), chinese));
  const InChinese showing;
  CHECK(finds(berm, english));
}

TEST_CASE("Chinese lines are full, fit, lose nothing, and never start with a stop", "[language]") {
  const auto widthOf = [](std::string_view text) { return static_cast<float>(text.size()); };
  const std::string stop = "\u3002";
  const std::string bracket = "\uFF08";
  const std::array<std::string, 5> pieces{"\u96EA", "\u5730", "\u6C34" + stop, bracket + "\u6CE2", "GPU\u4E0A"};
  std::mt19937 random(18);
  for (int round = 0; round < 200; ++round) {
    std::string text;
    for (int i = 0; i < 40; ++i) text += pieces[random() % pieces.size()];
    const std::size_t widest = 12 + random() % 60;
    std::istringstream lines(editor::withLineBreaks(text, static_cast<float>(widest), widthOf));
    std::string joined;
    for (std::string line; std::getline(lines, line);) {
      joined += line;
      const bool full = line.size() + 6 > widest || joined == text;
      const bool tidy =
          !line.starts_with(stop) && !line.ends_with(bracket) && !line.ends_with('G') && !line.ends_with('P');
      if (line.size() > widest || !full || !tidy) FAIL(line);
    }
    CHECK(joined == text);
  }
  CHECK(editor::withLineBreaks("plain words are left alone", 5, widthOf) == "plain words are left alone");
}

TEST_CASE("The chosen language is remembered, and one that Thaw lacks becomes the system's", "[language]") {
  const TempFolder folder;
  const editor::Folders folders{folder / "settings", folder / "unsaved", folder / "pictures"};
  const auto remembered = [&](const char* name) {
    editor::writeSettings(folders, {.language = name});
    return editor::readSettings(folders).language;
  };
  CHECK(remembered("zh") == "zh");
  CHECK(remembered("fr") == "auto");
}

TEST_CASE("A widget keeps its id when the language changes", "[language]") {
  const auto idOf = [](const char* label) { return std::string(std::strstr(label, "###")); };
  const std::string english = editor::trLabel("Wipe");
  const InChinese chinese;
  CHECK(editor::trLabel("Wipe") != english);
  CHECK(idOf(editor::trLabel("Wipe")) == idOf(english.c_str()));
  CHECK(std::string(editor::trLabel("Wipe", "comparison")) != editor::trLabel("Wipe"));
}

TEST_CASE("Chinese shows in the English window at once, and the same after more characters than the atlas holds",
          "[language]") {
  Rig rig(R"({"base": "flat", "params": {"render.anti_aliasing": "off"}})");
  const auto showing = [&](const std::string& message) {
    rig.session.notices.clear();
    rig.session.notices.say(message);
    return rig.look();
  };
  rig.look();
  const Image snow = showing("\u96EA.glb");
  CHECK(largestDifference(snow, showing("\u6C34.glb")) > 100);
  for (char32_t first = 0x4E00; first < 0x4E00 + 1200; first += 300) {
    std::string many;
    for (char32_t character = first; character < first + 300; ++character) many += utf8Of(character);
    showing(many);
  }
  CHECK(largestDifference(snow, showing("\u96EA.glb")) == 0);
}

}  // namespace
}  // namespace thaw::test
