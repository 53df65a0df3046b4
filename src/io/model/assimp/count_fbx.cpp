#include <zlib.h>

#include <algorithm>
#include <charconv>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <sstream>

#include "base/error.hpp"
#include "base/language.hpp"
#include "io/model.hpp"
#include "io/model/assimp/count.hpp"

// FBX lists each mesh's corners in one array, where a negative number ends a polygon. One of n corners is n - 2
// triangles. A mesh is drawn once for each connection that names it first.
namespace thaw::io::model {
namespace {

constexpr std::string_view kCornerArray = "PolygonVertexIndex";
constexpr std::size_t kBlockBytes = 65536;

/// Where a binary file holds such an array.
struct Corners {
  std::int64_t mesh;
  std::streamoff start;
  std::uint32_t count;
  bool deflated;
};

/// The number of connections from each object.
struct Uses : std::map<std::int64_t, double> {
  [[nodiscard]] double of(std::int64_t mesh) const { return contains(mesh) ? at(mesh) : 1; }
};

/// Follows `names` down the records that lie between the file's position and `end`. Each on the way is visited, with
/// the file at its properties.
void followRecords(std::istream& file, std::uint64_t end, bool wide, std::span<const std::string_view> names,
                   const std::function<void(std::string_view name)>& visit) {
  const std::size_t width = wide ? 8 : 4;
  while (file && static_cast<std::uint64_t>(file.tellg()) < end) {
    const std::string head = readBytes(file, 3 * width + 1);
    const auto field = [&](std::size_t i) { return wide ? wordAt<std::uint64_t>(head, 8 * i) : wordAt(head, 4 * i); };
    const std::string name = readBytes(file, wordAt<std::uint8_t>(head, 3 * width));
    if (field(0) <= static_cast<std::uint64_t>(file.tellg()) || field(0) > end || field(2) > end) return;
    if (name == names.front()) {
      const std::streamoff children = file.tellg() + static_cast<std::streamoff>(field(2));
      visit(name);
      if (names.size() > 1) followRecords(file.seekg(children), field(0), wide, names.subspan(1), visit);
    }
    file.seekg(static_cast<std::streamoff>(field(0)));
  }
}

double countPolygons(std::istream& file, const Corners& corners) {
  file.clear();
  file.seekg(corners.start);
  z_stream stream{};
  inflateInit(&stream);
  const std::unique_ptr<z_stream, int (*)(z_stream*)> owner(&stream, inflateEnd);
  std::string packed;
  const auto next = [&](std::size_t count) {
    if (!corners.deflated) return readBytes(file, count);
    std::string bytes(count, '\0');
    stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_out = static_cast<uInt>(count);
    do {
      if (stream.avail_in > 0) continue;
      packed = readBytes(file, kBlockBytes);
      stream.next_in = reinterpret_cast<Bytef*>(packed.data());
      stream.avail_in = static_cast<uInt>(packed.size());
    } while (inflate(&stream, Z_NO_FLUSH) == Z_OK && stream.avail_out > 0);
    bytes.resize(count - stream.avail_out);
    return bytes;
  };
  std::size_t polygons = 0;
  for (std::size_t left = std::size_t{4} * corners.count; left > 0;) {
    const std::string bytes = next(std::min(left, kBlockBytes));
    if (bytes.empty()) throw BadInput(tr("not a whole FBX file"));
    for (std::size_t i = 3; i < bytes.size(); i += 4) polygons += static_cast<unsigned char>(bytes[i]) >> 7U;
    left -= bytes.size();
  }
  return static_cast<double>(polygons);
}

double binaryTriangles(std::istream& file, std::uintmax_t fileBytes, std::uint32_t version) {
  std::vector<Corners> arrays;
  Uses uses;
  std::int64_t mesh = 0;
  const auto visit = [&](std::string_view name) {
    const std::streamoff start = file.tellg();
    const std::string properties = readBytes(file, 16);
    if (name == "Geometry") mesh = wordAt<std::int64_t>(properties, 1);
    if (name == kCornerArray) arrays.push_back({mesh, start + 13, wordAt(properties, 1), wordAt(properties, 5) != 0});
    if (name == "C") ++uses[wordAt<std::int64_t>(properties, 8)];
  };
  const auto follow = [&](std::initializer_list<std::string_view> names) {
    file.clear();
    followRecords(file.seekg(27), fileBytes, version >= 7500, {names.begin(), names.size()}, visit);
  };
  follow({"Objects", "Geometry", kCornerArray});
  follow({"Connections", "C"});
  double triangles = 0;
  for (const Corners& corners : arrays) triangles += corners.count * uses.of(corners.mesh);
  // A triangle takes between one and three corners. The arrays are unpacked only if that leaves the limit in doubt.
  if (triangles <= kMaxModelTriangles || triangles > 3 * kMaxModelTriangles) return triangles / 3;
  for (const Corners& corners : arrays) triangles -= 2 * countPolygons(file, corners) * uses.of(corners.mesh);
  return std::max(triangles, 0.0);
}

/// The number that follows each `label` in a text.
void forEachId(std::string_view text, std::string_view label, const std::function<void(std::int64_t)>& visit) {
  for (std::size_t at = text.find(label); at != std::string_view::npos; at = text.find(label)) {
    text.remove_prefix(std::min(text.find_first_not_of(' ', at + label.size()), text.size()));
    std::int64_t id = 0;
    std::from_chars(text.data(), text.data() + text.size(), id);
    visit(id);
  }
}

/// A block of text, and the rest of its last line unless that is as long again.
std::string readLines(std::istream& file) {
  std::string text = readBytes(file, kBlockBytes);
  for (char letter = 0; letter != '\n' && text.size() < 2 * kBlockBytes && file.get(letter);) text += letter;
  return text;
}

double textTriangles(std::istream& file) {
  std::map<std::int64_t, double> meshes;
  Uses uses;
  std::int64_t mesh = 0;
  bool inArray = false;
  for (file.seekg(0); file && meshes[mesh] <= kMaxModelTriangles + 2;) {
    const std::string text = readLines(file);
    std::string_view rest = text;
    for (std::size_t at = 0; at != std::string_view::npos;) {
      at = rest.find(inArray ? "}" : kCornerArray);
      const std::string_view part = rest.substr(0, at);
      if (inArray) {
        meshes[mesh] += static_cast<double>(std::ranges::count(part, ',') - 2 * std::ranges::count(part, '-'));
      } else {
        forEachId(part, "Geometry: ", [&](std::int64_t id) { mesh = id; });
        forEachId(part, "\"OO\",", [&](std::int64_t id) { ++uses[id]; });
      }
      if (at == std::string_view::npos) break;
      meshes[mesh] += inArray;  // No comma follows the last corner.
      inArray = !inArray;
      rest.remove_prefix(at + 1);
    }
  }
  double triangles = 0;
  for (const auto& [id, count] : meshes) triangles += std::max(count, 0.0) * uses.of(id);
  return triangles;
}

}  // namespace

double fbxTriangles(std::istream& file, std::uintmax_t fileBytes) {
  constexpr std::string_view kTextVersion = "FBXVersion:";
  const std::string head = readBytes(file, kBlockBytes);
  const bool binary = head.starts_with("Kaydara FBX Binary");
  std::uint32_t version = binary ? wordAt(head, 23) : 0;
  if (const std::size_t at = head.find(kTextVersion); at != std::string::npos) {
    std::istringstream(head.substr(at + kTextVersion.size())) >> version;
  }
  if (version > 0 && version < 7100) {
    throw BadInput(trFormat("FBX {} is too old; export it again as FBX 2011 or newer, or as glTF", version));
  }
  file.clear();
  return binary ? binaryTriangles(file, fileBytes, version) : textTriangles(file);
}

}  // namespace thaw::io::model
