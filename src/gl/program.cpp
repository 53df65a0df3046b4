#include "gl/program.hpp"

#include <fmt/format.h>
#include <glad/gl.h>

#include <array>
#include <regex>
#include <stdexcept>

namespace thaw::gl {
namespace {

GLenum stageOf(std::string_view file) {
  if (file.ends_with(".tesc")) return GL_TESS_CONTROL_SHADER;
  if (file.ends_with(".tese")) return GL_TESS_EVALUATION_SHADER;
  if (file.ends_with(".geom")) return GL_GEOMETRY_SHADER;
  return file.ends_with(".vert") ? GL_VERTEX_SHADER : file.ends_with(".frag") ? GL_FRAGMENT_SHADER : GL_COMPUTE_SHADER;
}

/// The log's first error. Drivers give its place as "0:12(5):" or "0(12) :".
std::string firstError(const std::string& log, const std::vector<std::string>& files) {
  std::smatch match;
  if (!std::regex_search(log, match, std::regex(R"(\d+[:(](\d+)\S* ?: ([^\n]*error[^\n]*))"))) {
    return files.front() + ": " + log.substr(0, log.find('\n'));
  }
  const std::size_t line = std::stoul(match[1]);
  const std::size_t file = std::min(line / ExpandedShader::kLinesPerFile, files.size() - 1);
  return fmt::format("{}:{}: {}", files[file], line % ExpandedShader::kLinesPerFile, match[2].str());
}

void attachStage(GLuint program, const ExpandedShader& source) {
  const GLuint shader = glCreateShader(stageOf(source.files.front()));
  const char* text = source.text.c_str();
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);  // It lives until the program goes.
  GLint compiled = GL_FALSE;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (compiled == GL_TRUE) return;
  std::array<char, 4096> log{};
  glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  throw std::runtime_error(firstError(log.data(), source.files));
}

template <class Visit>
void forEachResource(GLuint program, GLenum kind, Visit visit) {
  GLint count = 0;
  glGetProgramInterfaceiv(program, kind, GL_ACTIVE_RESOURCES, &count);
  for (GLuint index = 0; index < static_cast<GLuint>(count); ++index) {
    std::array<char, 128> name{};
    glGetProgramResourceName(program, kind, index, name.size(), nullptr, name.data());
    visit(index, std::string(name.data()));
  }
}

}  // namespace

Program::Program(const ShaderSource& source, const std::vector<std::string>& files, const Options& options)
    : name_(files.back()) {
  std::string glsl;
  for (const std::string& file : files) {
    const ExpandedShader stage = source.expand(file, options);
    attachStage(id(), stage);
    glsl += stage.text;
  }
  glLinkProgram(id());
  GLint linked = GL_FALSE;
  glGetProgramiv(id(), GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE) {
    std::array<char, 4096> log{};
    glGetProgramInfoLog(id(), log.size(), nullptr, log.data());
    throw std::runtime_error(firstError(log.data(), {files.back()}));
  }
  glObjectLabel(GL_PROGRAM, id(), -1, files.back().c_str());
  numberInputs(glsl);
}

void Program::numberInputs(const std::string& glsl) {
  int samplers = 0;
  int images = 0;
  forEachResource(id(), GL_UNIFORM, [&](GLuint index, const std::string& name) {
    constexpr std::array<GLenum, 2> kAsked{GL_TYPE, GL_LOCATION};
    std::array<GLint, 2> answers{};
    glGetProgramResourceiv(id(), GL_UNIFORM, index, 2, kAsked.data(), 2, nullptr, answers.data());
    const auto [type, location] = answers;
    if (location < 0) return;  // A member of a block.
    Input input{Kind::Value, location};
    if (type == GL_SAMPLER_2D || type == GL_SAMPLER_2D_SHADOW || type == GL_SAMPLER_BUFFER)
      input = {Kind::Sampler, samplers++};
    if (type == GL_IMAGE_2D) input = {Kind::Image, images++, true};
    if (input.kind != Kind::Value) glProgramUniform1i(id(), location, input.slot);
    inputs_.emplace(name.ends_with("[0]") ? name.substr(0, name.size() - 3) : name, input);
  });
  forEachResource(id(), GL_UNIFORM_BLOCK, [&](GLuint index, const std::string& name) {
    glUniformBlockBinding(id(), index, index);
    inputs_.emplace(name, Input{Kind::UniformBlock, static_cast<int>(index)});
  });
  forEachResource(id(), GL_SHADER_STORAGE_BLOCK, [&](GLuint index, const std::string& name) {
    glShaderStorageBlockBinding(id(), index, index);
    const bool stores = glsl.find("readonly buffer " + name + " ") == std::string::npos;
    inputs_.emplace(name, Input{Kind::StorageBlock, static_cast<int>(index), stores});
  });
}

}  // namespace thaw::gl
