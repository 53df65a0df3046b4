#include "io/model/gltf/file.hpp"

#include <fmt/format.h>
#include <meshoptimizer.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "base/language.hpp"
#include "io/bytes.hpp"
#include "io/model/stages.hpp"
#include "io/model/textures.hpp"

namespace thaw::io::model::gltf {
namespace {

/// A GLB file starts with "glTF", its version and its length. Then come the length of its JSON, "JSON", and that text.
constexpr std::size_t kGlbLengthAt = 8;
constexpr std::size_t kJsonLengthAt = 12;
constexpr std::size_t kJsonAt = 20;

bool isGlb(std::string_view bytes) { return bytes.starts_with("glTF"); }

std::string_view jsonOf(std::string_view bytes) {
  return isGlb(bytes) ? sliceOf(bytes, kJsonAt, wordAt(bytes, kJsonLengthAt)) : bytes;
}

/// Keeps the bytes of an image in a data URI undecoded. Only the images that Thaw draws are decoded, later.
bool keepImage(tinygltf::Image* image, int /*index*/, std::string* /*error*/, std::string* /*warning*/, int /*width*/,
               int /*height*/, const unsigned char* bytes, int size, void* /*context*/) {
  if (image->bufferView < 0) image->image.assign(bytes, bytes + size);
  return true;
}

/// Returns false, with tinygltf's reason in `error`, if it refuses the file.
bool parse(std::string_view bytes, const Path& path, tinygltf::Model& content, std::string& error) {
  tinygltf::TinyGLTF parser;
  parser.SetImageLoader(keepImage, nullptr);
  std::string ignored;
  const std::string folder = textFromPath(std::filesystem::absolute(path).parent_path());
  const auto size = static_cast<unsigned>(bytes.size());
  content = {};
  error.clear();
  try {
    return isGlb(bytes) ? parser.LoadBinaryFromMemory(&content, &error, &ignored, unsignedBytes(bytes), size, folder)
                        : parser.LoadASCIIFromString(&content, &error, &ignored, bytes.data(), size, folder);
  } catch (const std::out_of_range&) {
    error = tr("a buffer is empty");
    return false;
  }
}

/// The file with its buffers described as tinygltf needs them. It refuses two things that the specification allows:
/// the buffer with no data that meshopt compression names, and a buffer's file that is longer than the buffer.
std::string withPlainBuffers(std::string_view bytes, const Path& path) {
  const std::string_view text = jsonOf(bytes);
  nlohmann::json json = nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (!json.is_object()) throw BadInput(tr("not a readable model (its JSON is damaged, or is not UTF-8)"));
  if (!json.contains("buffers") || !json["buffers"].is_array()) return std::string(bytes);
  for (nlohmann::json& buffer : json["buffers"]) {
    if (!buffer.is_object()) continue;
    if (!buffer.contains("uri")) {
      if (buffer.contains("extensions"))
        buffer = {{"uri", "data:application/gltf-buffer;base64,AAAA"}, {"byteLength", 3}};
    } else if (const auto* uri = buffer["uri"].get_ptr<const std::string*>(); uri && !uri->starts_with("data:")) {
      const Path file = within(oneLine(trFormat("buffer \"{}\"", *uri)), [&] { return findBeside(path, *uri); });
      checkFile(file, kMaxModelMib);
      std::string escaped;
      for (const char letter :
           textFromPath(std::filesystem::relative(file, std::filesystem::absolute(path).parent_path())))
        escaped += fmt::format("%{:02X}", static_cast<unsigned char>(letter));
      buffer = {{"uri", escaped}, {"byteLength", std::filesystem::file_size(file)}};
    }
  }
  std::string changed = json.dump();
  if (!isGlb(bytes)) return changed;
  changed.resize((changed.size() + 3) / 4 * 4, ' ');
  std::string glb = std::string(bytes).replace(kJsonAt, text.size(), changed);
  for (const auto& [at, size] : {std::pair(kGlbLengthAt, glb.size()), {kJsonLengthAt, changed.size()}}) {
    const auto word = static_cast<std::uint32_t>(size);
    std::memcpy(&glb[at], &word, sizeof word);
  }
  return glb;
}

/// tinygltf packs what it decodes from Draco tightly, yet leaves the offsets and strides of Draco's own storage.
void correctDracoStrides(tinygltf::Model& content, const tinygltf::Primitive& primitive) {
  const tinygltf::Value& draco = memberOf(primitive.extensions, "KHR_draco_mesh_compression");
  for (const std::string& name : memberOf(draco, "attributes").Keys()) {
    if (!primitive.attributes.contains(name)) continue;
    tinygltf::Accessor& accessor = itemOf(content.accessors, primitive.attributes.at(name), "accessor");
    if (accessor.bufferView < 0) throw BadInput(tr("its Draco data is damaged"));
    tinygltf::BufferView& view = itemOf(content.bufferViews, accessor.bufferView, "buffer view");
    if (view.byteLength != itemOf(content.buffers, view.buffer, "buffer").data.size()) continue;
    accessor.byteOffset = view.byteOffset = view.byteStride = 0;
  }
}

std::string_view bytesIn(const tinygltf::Buffer& buffer, std::size_t offset, std::size_t length) {
  if (offset > buffer.data.size() || length > buffer.data.size() - offset)
    throw BadInput(tr("a buffer view reaches past the end of its buffer"));
  return {reinterpret_cast<const char*>(buffer.data.data()) + offset, length};
}

}  // namespace

const tinygltf::Value& memberOf(const tinygltf::Value& object, const std::string& name) {
  static const tinygltf::Value kNull;
  return object.Has(name) ? object.Get(name) : kNull;
}

const tinygltf::Value& memberOf(const tinygltf::ExtensionMap& extensions, const std::string& name) {
  return extensions.contains(name) ? extensions.at(name) : memberOf(tinygltf::Value(), name);
}

int integerOf(const tinygltf::Value& value, int fallback) { return value.IsInt() ? value.GetNumberAsInt() : fallback; }

float numberOf(const tinygltf::Value& value, float fallback) {
  return value.IsNumber() ? toFloat(value.GetNumberAsDouble()) : fallback;
}

vec4 vectorOf(const std::vector<double>& numbers, vec4 fallback) {
  for (int i = 0; i < 4 && i < std::ssize(numbers); ++i) fallback[i] = toFloat(numbers[i]);
  return fallback;
}

vec4 vectorOf(const tinygltf::Value& numbers, vec4 fallback) {
  for (int i = 0; i < 4 && i < static_cast<int>(numbers.ArrayLen()); ++i)
    fallback[i] = numberOf(numbers.Get(i), fallback[i]);
  return fallback;
}

File::File(const Path& path) {
  const std::string bytes = readFile(path, kMaxModelMib);
  if (isGlb(bytes) && wordAt(bytes, 4) == 1) throw BadInput(tr("glTF 1.0 is too old; export it again as glTF 2.0"));
  if (isGlb(bytes) && wordAt(bytes, kGlbLengthAt) > bytes.size()) throw BadInput(tr("not a whole GLB file"));
  std::string error;
  if (!parse(bytes, path, content_, error) && !parse(withPlainBuffers(bytes, path), path, content_, error))
    throw BadInput(trFormat("not a readable model ({:.200})", oneLine(error)));
  if (content_.asset.version.starts_with("1")) throw BadInput(tr("glTF 1.0 is too old; export it again as glTF 2.0"));

  std::size_t total = 0;
  for (const tinygltf::Buffer& buffer : content_.buffers) total += buffer.uri.empty() ? 0 : buffer.data.size();
  if (total > kMaxModelMib << 20U)
    throw BadInput(trFormat("its buffers are larger than the limit of {} MiB", kMaxModelMib));
  for (const tinygltf::Mesh& mesh : content_.meshes) {
    for (const tinygltf::Primitive& primitive : mesh.primitives) correctDracoStrides(content_, primitive);
  }
  for (tinygltf::BufferView& view : content_.bufferViews) {
    for (const auto& [name, extension] : view.extensions) {
      if (name.ends_with("_meshopt_compression")) decodeMeshopt(view, extension);
    }
  }
}

std::string_view File::bufferView(int index) const {
  const tinygltf::BufferView& view = itemOf(content_.bufferViews, index, "buffer view");
  return bytesIn(itemOf(content_.buffers, view.buffer, "buffer"), view.byteOffset, view.byteLength);
}

void File::decodeMeshopt(tinygltf::BufferView& view, const tinygltf::Value& compression) {
  const auto number = [&](const char* name) {
    return static_cast<std::size_t>(std::max(integerOf(memberOf(compression, name), 0), 0));
  };
  const auto word = [&](const char* name) { return memberOf(compression, name).Get<std::string>(); };
  const std::string_view packed =
      bytesIn(itemOf(content_.buffers, integerOf(memberOf(compression, "buffer"), -1), "buffer"), number("byteOffset"),
              number("byteLength"));
  const std::size_t count = number("count");
  const std::size_t stride = number("byteStride");
  const std::string mode = word("mode");
  const std::string filter = word("filter");
  // meshoptimizer asserts all this, rather than report it.
  const bool attributes = mode == "ATTRIBUTES";
  const bool fitsMode = attributes ? stride % 4 == 0 && stride > 0 && stride <= 256
                                   : (stride == 2 || stride == 4) && (mode == "INDICES" || count % 3 == 0);
  const bool fitsFilter = filter.empty() || filter == "NONE" ||
                          (attributes && (filter == "EXPONENTIAL" || (filter == "OCTAHEDRAL" && stride <= 8) ||
                                          (filter == "QUATERNION" && stride == 8)));
  const char* const refusal = tr("its meshopt data is damaged, or newer than this build of Thaw can read");
  if (!fitsMode || !fitsFilter) throw BadInput(refusal);
  spend(count * stride / 4);

  tinygltf::Buffer buffer;
  buffer.data.resize(count * stride);
  using Decode = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
  const Decode decode = attributes          ? Decode{meshopt_decodeVertexBuffer}
                        : mode == "INDICES" ? Decode{meshopt_decodeIndexSequence}
                                            : Decode{meshopt_decodeIndexBuffer};
  if (decode(buffer.data.data(), count, stride, unsignedBytes(packed), packed.size()) != 0) throw BadInput(refusal);
  if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(buffer.data.data(), count, stride);
  if (filter == "QUATERNION") meshopt_decodeFilterQuat(buffer.data.data(), count, stride);
  if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(buffer.data.data(), count, stride);
  view.buffer = static_cast<int>(content_.buffers.size());
  view.byteOffset = 0;
  view.byteLength = buffer.data.size();
  content_.buffers.push_back(std::move(buffer));
}

}  // namespace thaw::io::model::gltf

namespace thaw::io::model {

bool isPlainGlb(const Path& path) {
  // tinygltf recurses into nested JSON, which cannot be deeper than it has brackets.
  constexpr std::ptrdiff_t kMostBrackets = 2000;
  std::string head(1 << 17, '\0');
  head.resize(
      static_cast<std::size_t>(std::ifstream(path, std::ios::binary).read(head.data(), std::ssize(head)).gcount()));
  const std::string_view json = gltf::jsonOf(head);
  const auto mentions = [&](std::string_view word) { return json.find(word) != std::string_view::npos; };
  return gltf::isGlb(head) && json.size() == wordAt(head, gltf::kJsonLengthAt) && !mentions("\"uri\"") &&
         !mentions("_compression") && !mentions("\\u") &&
         std::ranges::count(json, '[') + std::ranges::count(json, '{') <= kMostBrackets;
}

void parseWithTinygltf(const Path& path) {
  tinygltf::Model content;
  std::string error;
  if (!tinygltf::TinyGLTF().LoadBinaryFromFile(&content, &error, &error, textFromPath(path))) throw BadInput(error);
}

}  // namespace thaw::io::model
