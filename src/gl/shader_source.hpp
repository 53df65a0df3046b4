#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "gl/tuning.hpp"

namespace thaw::gl {

/// The value of an option. GLSL declares `#pragma option NAME` for 0 or 1, or `#pragma option NAME 1 2 4` for a list.
/// An option that is not given takes its first value.
struct Option {
  /// This value makes the option a uniform of the same name, instead of a constant.
  static constexpr int kUniform = -1;

  std::string_view name;
  int value = 1;
};
using Options = std::vector<Option>;

struct DeclaredOption {
  std::vector<int> values;
  bool preprocessed = false;  ///< An `#if` tests it, so it has to be a constant.
};
using DeclaredOptions = std::map<std::string, DeclaredOption, std::less<>>;

/// The source of one shader stage, ready for the compiler.
struct ExpandedShader {
  /// The file's index is folded into line numbers, because some drivers drop the file number of #line. Line 7 of
  /// files[2] is line 2007.
  static constexpr std::size_t kLinesPerFile = 1000;

  std::string text;
  std::vector<std::string> files;
  DeclaredOptions declared;
};

/// Finds GLSL files by their path under shaders/, and expands `#include "path"` and `#pragma option`.
/// A file is included once however often it is named, so includes stand outside `#if`.
class ShaderSource {
 public:
  /// Files in `folder`, if one is given, replace the embedded ones.
  explicit ShaderSource(std::filesystem::path folder = {}, const Tuning& tuning = {})
      : folder_(std::move(folder)), readBlocksFirst_(tuning.readBlocksFirst) {}

  /// Adds a file that the program generates.
  void add(const std::string& path, std::string text) { generated_[path] = std::move(text); }

  [[nodiscard]] ExpandedShader expand(std::string_view path, const Options& options) const;
  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

 private:
  [[nodiscard]] std::string read(const std::string& path) const;
  void append(const std::string& path, const Options& options, ExpandedShader& shader) const;

  std::filesystem::path folder_;
  bool readBlocksFirst_;
  std::map<std::string, std::string> generated_;
};

}  // namespace thaw::gl
