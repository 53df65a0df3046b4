#include "export/godot/shaders.hpp"

#include <fmt/format.h>

#include <regex>
#include <sstream>

#include "export/godot/kernels.hpp"
#include "export/godot/parameters.hpp"
#include "params/block.hpp"

namespace thaw::exporting::godot {
namespace {

/// The text of shaders/STEM.glsl.
std::string glslAt(const std::string& stem, const params::Table& table) {
  for (const std::string_view group : table.groups()) {
    if (stem == fmt::format("params/{}", group)) return params::structSource(table, group);
    if (stem == fmt::format("params/{}_block", group)) return paramsUniforms(table, group);
  }
  const embedded::File* file = embedded::find(embedded::shaders(), fmt::format("shaders/{}.glsl", stem));
  if (file == nullptr) throw std::runtime_error(fmt::format("no shader file {}.glsl", stem));
  return std::string(file->bytes);
}

std::string withGodotIncludes(const std::string& glsl) {
  static const std::regex kInclude(R"(#include "([\w/]+)\.glsl")");
  return std::regex_replace(glsl, kInclude, fmt::format("#include \"res://{}shaders/$1.gdshaderinc\"", kAddOn));
}

/// `kPageSide * 0.5f` as `PAGE_SIDE * 0.5`.
std::string scriptExpression(std::string glsl) {
  static const std::regex kConstant(R"(\bk([A-Z]\w*))");
  static const std::regex kSuffix(R"((\d)f\b)");
  for (std::smatch match; std::regex_search(glsl, match, kConstant);)
    glsl = match.prefix().str() + constantCased(match.str(1)) + match.suffix().str();
  return std::regex_replace(glsl, kSuffix, "$1");
}

std::string scriptConstants(const std::string& stem, const std::string& glsl) {
  static const std::regex kDeclaration(R"(const (int|float) (k\w+) = ([^;]+);.*)");
  std::string script = fmt::format("## The constants of Thaw's shaders/{}.glsl, which explains them.\n\n", stem);
  std::istringstream lines(glsl);
  std::smatch match;
  for (std::string line; std::getline(lines, line);) {
    if (!std::regex_match(line, match, kDeclaration)) continue;
    script += fmt::format("const {}: {} = {}\n", scriptExpression(match[2]), match.str(1), scriptExpression(match[3]));
  }
  return script;
}

void addNamedIn(const std::string& text, Bundle& bundle, const params::Table& table) {
  static const std::regex kNamed(fmt::format(R"(res://({}(shaders|constants|kernels)/([\w/]+)\.\w+))", kAddOn));
  for (std::sregex_iterator named(text.begin(), text.end(), kNamed); named != std::sregex_iterator(); ++named) {
    const std::string path = named->str(1);
    const std::string stem = named->str(3);
    if (bundle.files.contains(path)) continue;
    if ((*named)[2] == "kernels") {
      addKernel(bundle, stem, table);
    } else if ((*named)[2] == "constants") {
      bundle.files[path] = scriptConstants(stem, glslAt(stem, table));
    } else {
      addNamedIn(bundle.files[path] = withGodotIncludes(glslAt(stem, table)), bundle, table);
    }
  }
}

}  // namespace

void addNamedShaders(Bundle& bundle, const params::Table& table) {
  std::string code;
  for (const auto& [path, text] : bundle.files) {
    if (path.ends_with(".gd") || path.ends_with(".gdshader") || path.ends_with(".gdshaderinc")) code += text;
  }
  addNamedIn(code, bundle, table);
}

}  // namespace thaw::exporting::godot
