#include "gl/shader_blocks.hpp"

#include <fmt/format.h>

#include <regex>

namespace thaw::gl {
namespace {

/// Statements that copy the members of `stored` to `copy`. Numbers pass through a cast, or the compiler would put each
/// read back at its use.
std::string memberCopies(const std::string& members, const std::string& stored) {
  static const std::regex kMember(R"((?:^|[;\n]) *(float|vec[234]|mat4) (\w+)(\[\w+\])?(?=;))");
  std::string copies;
  for (std::sregex_iterator member(members.begin(), members.end(), kMember), end; member != end; ++member) {
    std::string name = member->str(2);
    if (member->str(1) == "mat4" || (*member)[3].matched) {
      copies += fmt::format("for (int i = 0; i < copy.{}.length(); ++i) ", name);
      name += "[i]";
    }
    copies += fmt::format("copy.{0} = intBitsToFloat(floatBitsToInt({1}.{0})); ", name, stored);
  }
  return copies;
}

}  // namespace

std::string withBlocksReadFirst(const std::string& glsl) {
  constexpr std::string_view kStart = "layout(std140) uniform ";
  std::string result;
  std::size_t done = 0;
  for (std::size_t start = glsl.find(kStart); start != std::string::npos; start = glsl.find(kStart, start + 1)) {
    const std::size_t open = glsl.find(" {", start);
    const std::size_t close = glsl.find('}', open);
    const std::size_t end = glsl.find(';', close);
    if (end == std::string::npos || end == close + 1) continue;
    const auto between = [&](std::size_t from, std::size_t to) { return glsl.substr(from, to - from); };
    const std::string members = between(open + 2, close);
    const std::string instance = between(close + 1, end);
    result += between(done, start);
    result += fmt::format(
        "struct {0}Values {{{1}}}; {4}{0} {{ {0}Values {2}Stored; }}; "
        "{0}Values read{0}() {{ {0}Values copy = {2}Stored; {3}return copy; }} {0}Values {2} = read{0}()",
        between(start + kStart.size(), open), members, instance, memberCopies(members, instance + "Stored"), kStart);
    done = end;
  }
  return result + glsl.substr(done);
}

}  // namespace thaw::gl
