#include "gl/shader_blocks.hpp"

#include <fmt/format.h>

#include <regex>

namespace thaw::gl {
namespace {

/// GLSL statements that copy the members of `stored` to `copy`. Numbers pass through a cast, or the compiler would move
/// each read back to where the value is used.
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

/// A block that holds `type instance` under another name, and a global of that name which copies it.
std::string copiedBlock(const std::string& block, const std::string& type, const std::string& instance,
                        const std::string& members) {
  return fmt::format(
      "layout(std140) uniform {0} {{ {1} {2}Stored; }}; "
      "{1} read{0}() {{ {1} copy = {2}Stored; {3}return copy; }} {1} {2} = read{0}()",
      block, type, instance, memberCopies(members, instance + "Stored"));
}

}  // namespace

std::string withBlocksReadFirst(const std::string& glsl) {
  static const std::regex kOneStruct(R"( ([A-Z]\w+) (\w+); )");
  constexpr std::string_view kStart = "layout(std140) uniform ";
  const auto between = [&](std::size_t from, std::size_t to) { return glsl.substr(from, to - from); };
  std::string result;
  std::size_t done = 0;
  for (std::size_t start = glsl.find(kStart); start != std::string::npos; start = glsl.find(kStart, start + 1)) {
    const std::size_t open = glsl.find(" {", start);
    const std::size_t close = glsl.find('}', open);
    const std::size_t end = glsl.find(';', close);
    if (end == std::string::npos) continue;
    const std::string block = between(start + kStart.size(), open);
    const std::string members = between(open + 2, close);
    std::string replacement;
    if (std::smatch only; std::regex_match(members, only, kOneStruct)) {
      const std::size_t definition = glsl.find('{', glsl.find("struct " + only.str(1) + " {"));
      if (definition == std::string::npos) continue;
      replacement = copiedBlock(block, only[1], only[2], between(definition + 1, glsl.find('}', definition)));
    } else if (end > close + 1) {
      replacement = fmt::format("struct {}Values {{{}}}; ", block, members) +
                    copiedBlock(block, block + "Values", between(close + 1, end), members);
    } else {
      continue;
    }
    result += between(done, start) + replacement;
    done = end;
  }
  return result + glsl.substr(done);
}

}  // namespace thaw::gl
