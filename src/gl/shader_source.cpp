#include "gl/shader_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <iterator>
#include <sstream>

#include "base/embedded.hpp"
#include "gl/shader_blocks.hpp"

namespace thaw::gl {
namespace {

constexpr std::string_view kInclude = "#include \"";
constexpr std::string_view kOption = "#pragma option ";

void defineOption(const std::string& declaration, const Options& options, ExpandedShader& shader) {
  std::istringstream words(declaration);
  std::string name;
  words >> name;
  std::vector<int> values{std::istream_iterator<int>(words), {}};
  if (values.empty()) values = {0, 1};
  const auto given = std::ranges::find(options, name, &Option::name);
  const int value = given == options.end() ? values.front() : given->value;
  if (!shader.declared.try_emplace(name, DeclaredOption{values}).second) {
    shader.text += '\n';
  } else if (value == Option::kUniform) {
    shader.text += fmt::format("uniform int {};\n", name);
  } else {
    shader.text += fmt::format("#define {} {}\n", name, value);
  }
}

void notePreprocessed(const std::string& line, ExpandedShader& shader) {
  if (!line.starts_with("#if") && !line.starts_with("#elif")) return;
  for (auto& [name, option] : shader.declared) option.preprocessed |= line.find(name) != std::string::npos;
}

}  // namespace

ExpandedShader ShaderSource::expand(std::string_view path, const Options& options) const {
  ExpandedShader shader{"#version 450 core\n"};
  append(std::string(path), options, shader);
  if (readBlocksFirst_ && path.ends_with(".comp")) shader.text = withBlocksReadFirst(shader.text);
  return shader;
}

std::string ShaderSource::read(const std::string& path) const {
  if (const auto found = generated_.find(path); found != generated_.end()) return found->second;
  if (!folder_.empty()) {
    if (std::ifstream file{folder_ / path}) return {std::istreambuf_iterator<char>(file), {}};
  }
  if (const auto* file = embedded::find(embedded::shaders(), "shaders/" + path)) return std::string(file->bytes);
  throw std::runtime_error("no shader file " + path);
}

void ShaderSource::append(const std::string& path, const Options& options, ExpandedShader& shader) const {
  if (std::ranges::count(shader.files, path) > 0) return;
  const std::size_t firstLine = shader.files.size() * ExpandedShader::kLinesPerFile + 1;
  shader.files.push_back(path);
  shader.text += fmt::format("#line {}\n", firstLine);
  std::istringstream lines(read(path));
  std::size_t number = firstLine;
  for (std::string line; std::getline(lines, line); ++number) {
    if (line.starts_with(kInclude)) {
      append(line.substr(kInclude.size(), line.find('"', kInclude.size()) - kInclude.size()), options, shader);
      shader.text += fmt::format("#line {}\n", number + 1);
    } else if (line.starts_with(kOption)) {
      defineOption(line.substr(kOption.size()), options, shader);
    } else {
      notePreprocessed(line, shader);
      shader.text += line + '\n';
    }
  }
}

}  // namespace thaw::gl
