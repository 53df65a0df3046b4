#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <memory>
#include <span>
#include <sstream>

#include "base/error.hpp"
#include "io/model.hpp"
#include "io/model/survey.hpp"

// FBX lists each mesh's corners in one array, where a negative number ends a polygon. One of n corners is n - 2
// triangles.
namespace thaw::io::model {
namespace {

constexpr std::string_view kCornerArray = "PolygonVertexIndex";
constexpr std::size_t kBlockBytes = 65536;

/// Where a binary file holds such an array.
struct Corners {
  std::streamoff start;
  std::uint32_t count;
  bool deflated;
};

/// Follows `names` down the records that lie between the file's position and `end`.
void findCorners(std::istream& file, std::uint64_t end, bool wide, std::span<const std::string_view> names,
                 std::vector<Corners>& found) {
  const std::size_t width = wide ? 8 : 4;
  while (file && static_cast<std::uint64_t>(file.tellg()) < end) {
    const std::string head = readBytes(file, 3 * width + 1);
    const auto field = [&](std::size_t i) { return wide ? wordAt<std::uint64_t>(head, 8 * i) : wordAt(head, 4 * i); };
    const std::string name = readBytes(file, wordAt<std::uint8_t>(head, 3 * width));
    if (field(0) <= static_cast<std::uint64_t>(file.tellg()) || field(0) > end || field(2) > end) return;
    if (name == names.front() && names.size() > 1) {
      file.seekg(static_cast<std::streamoff>(field(2)), std::ios::cur);
      findCorners(file, field(0), wide, names.subspan(1), found);
    } else if (name == names.front()) {
      const std::string array = readBytes(file, 13);
      found.push_back({file.tellg(), wordAt(array, 1), wordAt(array, 5) != 0});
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
    if (bytes.empty()) throw BadInput("not a whole FBX file");
    for (std::size_t i = 3; i < bytes.size(); i += 4) polygons += static_cast<unsigned char>(bytes[i]) >> 7U;
    left -= bytes.size();
  }
  return static_cast<double>(polygons);
}

double binaryTriangles(std::istream& file, std::uintmax_t fileBytes, std::uint32_t version) {
  constexpr std::array<std::string_view, 3> kWay{"Objects", "Geometry", kCornerArray};
  std::vector<Corners> arrays;
  file.seekg(27);
  findCorners(file, fileBytes, version >= 7500, kWay, arrays);
  double triangles = 0;
  for (const Corners& corners : arrays) triangles += corners.count;
  // Only between one and three corners for each triangle allowed is it worth unpacking them.
  if (triangles <= kMaxModelTriangles || triangles > 3 * kMaxModelTriangles) return triangles / 3;
  for (const Corners& corners : arrays) triangles -= 2 * countPolygons(file, corners);
  return std::max(triangles, 0.0);
}

double textTriangles(std::istream& file) {
  double triangles = 0;
  std::string text;
  bool inArray = false;
  file.seekg(0);
  while (file) {
    text += readBytes(file, kBlockBytes);
    std::string_view rest = text;
    for (std::size_t at = 0; at != std::string_view::npos;) {
      at = rest.find(inArray ? "}" : kCornerArray);
      const std::string_view part = rest.substr(0, at);
      if (inArray) triangles += static_cast<double>(std::ranges::count(part, ',') - 2 * std::ranges::count(part, '-'));
      if (at == std::string_view::npos) break;
      triangles += inArray;  // No comma follows the last corner.
      inArray = !inArray;
      rest.remove_prefix(at + 1);
    }
    // The name may straddle two blocks.
    text = inArray ? "" : std::string(rest.substr(rest.size() - std::min(rest.size(), kCornerArray.size())));
    if (triangles > kMaxModelTriangles + 2) break;
  }
  return std::max(triangles, 0.0);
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
    throw BadInput(fmt::format("FBX {} is too old; export it again as FBX 2011 or newer, or as glTF", version));
  }
  file.clear();
  return binary ? binaryTriangles(file, fileBytes, version) : textTriangles(file);
}

}  // namespace thaw::io::model
