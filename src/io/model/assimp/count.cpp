#include "io/model/assimp/count.hpp"

#include <fstream>

#include "io/model/stages.hpp"

namespace thaw::io::model {
namespace {

/// A face of n corners is n - 2 triangles.
double objTriangles(std::istream& file) {
  if (!hasManyBlanks(file)) return 0;
  double triangles = 0;
  for (std::string line; triangles <= kMaxModelTriangles && std::getline(file, line);) {
    if (!line.starts_with("f ")) continue;
    int corners = 0;
    for (std::size_t i = 2; i < line.size(); ++i) corners += (line[i] > ' ') & (line[i - 1] <= ' ');
    triangles += std::max(corners - 2, 0);
  }
  return triangles;
}

}  // namespace

bool hasManyBlanks(std::istream& file) {
  const std::streampos start = file.tellg();
  std::size_t blanks = 0;
  while (file && blanks <= kMaxModelTriangles) {
    std::uint16_t inBlock = 0;  // A narrow sum lets the compiler take more letters at once.
    for (const char letter : readBytes(file, 65535)) {
      inBlock = static_cast<std::uint16_t>(inBlock + (static_cast<unsigned char>(letter) <= ' '));
    }
    blanks += inBlock;
  }
  file.clear();
  file.seekg(start);
  return blanks > kMaxModelTriangles;
}

std::string readBytes(std::istream& file, std::size_t count) {
  std::string bytes(count, '\0');
  file.read(bytes.data(), static_cast<std::streamsize>(count));
  bytes.resize(static_cast<std::size_t>(file.gcount()));
  return bytes;
}

double countTriangles(const Path& path) {
  const std::string extension = extensionOf(path);
  const std::uintmax_t fileBytes = std::filesystem::file_size(path);
  std::ifstream file(path, std::ios::binary);
  const double triangles = extension == ".fbx"   ? fbxTriangles(file, fileBytes)
                           : extension == ".ply" ? plyTriangles(file, fileBytes)
                                                 : objTriangles(file);
  checkTriangles(triangles);
  return triangles;
}

}  // namespace thaw::io::model
