#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

/// GLSL as text to read: finding a function, and laying it out in colour.
namespace thaw::editor {

struct GlslToken {
  enum class Kind : std::uint8_t { Space, Comment, Keyword, Type, Number, Call, Name, Symbol };
  Kind kind;
  std::string_view text;
};

/// Every character of `source` is in exactly one token. A line's end is a token of its own, and so is each word of a
/// comment. A name and its members, such as `snow.berm`, are one token.
std::vector<GlslToken> glslTokens(std::string_view source);

/// A piece of a shader file. Its text points into that file.
struct Excerpt {
  std::string path;  ///< From the repository's root.
  int firstLine = 1;
  std::string_view text;
};

/// The definition of a function, with the comment above it. Throws BadInput, suggesting the nearest name.
Excerpt functionIn(std::string_view source, std::string_view name);

/// `FILE:FUNCTION`, or a whole `FILE`, from the shaders that are compiled in. FILE is a path under shaders/. Throws
/// BadInput.
Excerpt shaderExcerpt(std::string_view reference);

/// One row on the screen: a line of code, or the rest of one that was too long.
struct CodeRow {
  int line = 0;    ///< Its number in the file, or 0 where it continues the row above.
  int indent = 0;  ///< In characters.
  std::vector<GlslToken> tokens;
};

/// Breaks lines that are longer than `columns` characters at their spaces, and indents what follows.
std::vector<CodeRow> wrapCode(const Excerpt& excerpt, int columns);

}  // namespace thaw::editor
