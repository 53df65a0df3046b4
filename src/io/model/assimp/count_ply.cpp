#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <sstream>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "base/language.hpp"
#include "io/model.hpp"
#include "io/model/assimp/count.hpp"

// A PLY header gives the number of faces. Each face starts its list of corners with their number, n, and is n - 2
// triangles.
namespace thaw::io::model {
namespace {

struct PlyProperty {
  std::size_t bytes = 0;       ///< Of its value, or of each in its list.
  std::size_t countBytes = 0;  ///< Of the length of its list, if it is one.
  bool corners = false;
};

struct PlyElement {
  std::string name;
  double count = 0;
  std::vector<PlyProperty> properties;
};

std::size_t bytesOfType(std::string_view type) {
  if (type.ends_with("char") || type.ends_with("8")) return 1;
  if (type.ends_with("short") || type.ends_with("16")) return 2;
  return type == "double" || type.ends_with("64") ? 8 : 4;
}

std::vector<PlyElement> readElements(const std::string& header) {
  std::vector<PlyElement> elements;
  std::istringstream lines(header);
  for (std::string line; std::getline(lines, line);) {
    std::array<std::string, 5> words;
    std::istringstream(line) >> words[0] >> words[1] >> words[2] >> words[3] >> words[4];
    if (words[0] == "element") elements.push_back({words[1], std::max(0.0, std::strtod(words[2].c_str(), nullptr))});
    if (words[0] != "property" || elements.empty()) continue;
    const bool corners = elements.back().name == "face" && words[4].starts_with("vertex_ind");
    elements.back().properties.push_back(words[1] == "list"
                                             ? PlyProperty{bytesOfType(words[3]), bytesOfType(words[2]), corners}
                                             : PlyProperty{bytesOfType(words[1])});
  }
  return elements;
}

/// Steps through the values of a text file, which has a line for each item.
class PlyText {
 public:
  explicit PlyText(std::istream& file) : file_(file) {}

  void skipItems(const PlyElement& element) {
    for (auto left = static_cast<std::size_t>(element.count); left > 0 && file_; --left)
      file_.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
  }
  bool startItem() {
    const bool found = static_cast<bool>(std::getline(file_, line_));
    rest_ = line_;
    return found;
  }
  std::size_t readCount(std::size_t /*bytes*/) {
    const std::string_view word = nextWord();
    std::size_t count = 0;
    std::from_chars(word.data(), word.data() + word.size(), count);
    return std::min(count, rest_.size());
  }
  void skipValues(std::size_t count, std::size_t /*bytes*/) {
    while (count-- > 0) nextWord();
  }

 private:
  std::string_view nextWord() {
    while (!rest_.empty() && rest_.front() <= ' ') rest_.remove_prefix(1);
    std::size_t length = 0;
    while (length < rest_.size() && rest_[length] > ' ') ++length;
    return std::exchange(rest_, rest_.substr(length)).substr(0, length);
  }

  std::istream& file_;
  std::string line_;
  std::string_view rest_;
};

/// The same for a binary file.
class PlyBytes {
 public:
  PlyBytes(std::istream& file, bool bigEndian) : file_(*file.rdbuf()), bigEndian_(bigEndian) {}

  void skipItems(const PlyElement& element) {
    for (const PlyProperty& property : element.properties)
      skipValues(static_cast<std::size_t>(element.count), property.bytes);
  }
  bool startItem() { return file_.sgetc() != EOF; }
  std::size_t readCount(std::size_t bytes) {
    std::uint32_t count = 0;
    for (std::size_t i = 0; i < bytes; ++i) {
      const auto byte = static_cast<std::uint32_t>(std::max(file_.sbumpc(), 0));
      count = bigEndian_ ? count << 8U | byte : count | byte << (8 * i % 32);
    }
    return count;
  }
  void skipValues(std::size_t count, std::size_t bytes) {
    if (count * bytes <= scratch_.size()) {
      file_.sgetn(scratch_.data(), static_cast<std::streamsize>(count * bytes));
    } else {
      file_.pubseekoff(static_cast<std::streamoff>(count * bytes), std::ios::cur);
    }
  }

 private:
  std::streambuf& file_;
  bool bigEndian_;
  std::array<char, 4096> scratch_{};
};

double sumFaces(const std::vector<PlyElement>& elements, auto values) {
  std::size_t triangles = 0;
  for (const PlyElement& element : elements) {
    if (std::ranges::none_of(element.properties, std::identity(), &PlyProperty::countBytes)) {
      values.skipItems(element);
      continue;
    }
    for (auto left = static_cast<std::size_t>(element.count);
         left > 0 && triangles <= kMaxModelTriangles && values.startItem(); --left) {
      for (const PlyProperty& property : element.properties) {
        const std::size_t count = property.countBytes > 0 ? values.readCount(property.countBytes) : 1;
        if (property.corners && count > 2) triangles += count - 2;
        values.skipValues(count, property.bytes);
      }
    }
  }
  return static_cast<double>(triangles);
}

}  // namespace

double plyTriangles(std::istream& file, std::uintmax_t fileBytes) {
  constexpr std::size_t kHeadBytes = 65536;
  const std::string head = readBytes(file, kHeadBytes);
  const std::size_t end = std::min(head.find("\nend_header\n"), head.find("\nend_header\r"));
  const std::vector<PlyElement> elements = readElements(head.substr(0, head.find("end_header")));
  double faces = 0;
  double items = 0;
  double cornerBytes = 8;
  for (const PlyElement& element : elements) {
    items += element.count;
    if (element.name == "face") faces = element.count;
    for (const PlyProperty& property : element.properties) {
      if (property.corners) cornerBytes = std::min(cornerBytes, static_cast<double>(property.bytes));
    }
  }
  if (faces > kMaxModelTriangles) return faces;
  // Assimp never returns from a header that does not end.
  if (end == std::string::npos || 4 * items > static_cast<double>(fileBytes))
    throw BadInput(tr("not a whole PLY file"));

  file.clear();
  file.seekg(static_cast<std::streamoff>(head.find('\n', end + 1) + 1));
  if (head.find("format binary") > end) return hasManyBlanks(file) ? sumFaces(elements, PlyText(file)) : faces;
  if (static_cast<double>(fileBytes) / cornerBytes - 2 * faces <= kMaxModelTriangles) return faces;
  return sumFaces(elements, PlyBytes(file, head.find("format binary_big") < end));
}

}  // namespace thaw::io::model
