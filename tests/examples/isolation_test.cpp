// The rules that let a reader lift one effect out: see docs/architecture.md.
#include <algorithm>
#include <regex>

#include "io/file.hpp"
#include "support/catch.hpp"

using namespace thaw;

namespace {

/// Fails for each match of `forbidden` in the files under a folder of the project. Returns how many files there are.
int forbid(const std::string& folder, const std::string& forbidden, bool inComments = false) {
  const std::regex pattern(forbidden, std::regex::multiline);
  const std::regex comment("//[^\n]*");
  int files = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(io::Path(THAW_SOURCE_DIR) / folder)) {
    if (!entry.is_regular_file()) continue;
    ++files;
    const std::string whole = io::readFile(entry.path(), 1);
    const std::string text = inComments ? whole : std::regex_replace(whole, comment, "");
    if (std::smatch match; std::regex_search(text, match, pattern)) FAIL_CHECK(entry.path() << " has " << match.str());
  }
  return files;
}

}  // namespace

TEST_CASE("An effect includes only itself, gl, params and base, and knows no renderer's name", "[examples]") {
  const std::string effect = GENERATE("snow", "toon", "water");
  const std::string foreign =
      "#include \"(?!effects/" + effect + "/|gl/|params/|base/|common/).*|isSoftware|SOFTWARE|llvmpipe";
  CHECK(forbid("src/effects/" + effect, foreign, true) > 0);
  CHECK(forbid("shaders/effects/" + effect, foreign, true) > 0);
  const std::string example = io::readFile(io::Path(THAW_SOURCE_DIR) / "examples" / (effect + ".cpp"), 1);
  CHECK(std::ranges::count(example, '\n') <= 200);
}

TEST_CASE("A material is pure, and keeps to what Godot's shading language shares with GLSL", "[examples]") {
  const std::string folder = std::string("shaders/effects/") + GENERATE("snow", "toon", "water") + "/material";
  // No input, output, option or entry point, no global that is not constant, and no include that has any of these.
  CHECK(forbid(folder,
               R"(\b(uniform|layout|gl_\w+|main)\b|#pragma|#if|^(in|out|flat) |^(?!const|struct)\w+ \w+ *[=;\[])") > 0);
  forbid(folder, R"(#include "(?!effects/\w+/(material/|constants)|params/[a-z]+\.glsl|)"
                 R"(common/(constants|math|noise|lighting)\.glsl).*)");
  // A matrix made of bare numbers, a name that Godot keeps for itself, and an array's initialiser without a
  // constructor.
  forbid(folder, R"(mat[234]\( *-?[0-9.]+f? *,|\blight *\(|\] *= *\{)");
}
