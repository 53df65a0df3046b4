#include <Iex.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfVersion.h>
#include <ImfXdr.h>
#include <algorithm>
#include <optional>

#include "base/error.hpp"
#include "base/language.hpp"
#include "io/image/decoders.hpp"

namespace thaw::io::image {

namespace {

/// Lets OpenEXR read a file that is already in memory.
class ExrBytes : public Imf::IStream {
 public:
  explicit ExrBytes(std::string_view bytes) : IStream(""), bytes_(bytes) {}

  bool read(char* into, int count) override {
    if (count < 0 || at_ > bytes_.size() || bytes_.size() - at_ < static_cast<std::size_t>(count))
      throw Iex::InputExc(tr("the file ends too early"));
    at_ += bytes_.copy(into, count, at_);
    return at_ < bytes_.size();
  }
  std::uint64_t tellg() override { return at_; }
  void seekg(std::uint64_t at) override { at_ = at; }

 private:
  std::string_view bytes_;
  std::uint64_t at_ = 0;
};

/// The channel of this name, or else the first layer's, such as "ViewLayer.Combined.R".
std::optional<std::string> channelNamed(const Imf::ChannelList& channels, const std::string& name) {
  if (channels.findChannel(name) != nullptr) return name;
  for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
    if (std::string_view(channel.name()).ends_with("." + name)) return channel.name();
  }
  return {};
}

/// The red of a colour image; or else its channel that is not alpha, which tools call Y, Z or "height".
std::string firstChannel(const Imf::ChannelList& channels) {
  if (const auto red = channelNamed(channels, "R")) return *red;
  for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
    if (std::string_view(channel.name()) != "A") return channel.name();
  }
  return "A";
}

/// Reads the channels that `choose` names, given those of the file. One that the file lacks is read as 1.
FloatImage readChannels(std::string_view bytes, int longestSide, auto choose) {
  try {
    ExrBytes stream(bytes);
    // The size is checked before OpenEXR sets any memory aside.
    int magic = 0;
    int version = 0;
    Imf::Xdr::read<Imf::StreamIO>(stream, magic);
    Imf::Xdr::read<Imf::StreamIO>(stream, version);
    Imf::Header header;
    header.readFrom(stream, version);
    const Imath::Box2i window = header.dataWindow();
    checkSize(std::int64_t{window.max.x} - window.min.x + 1, std::int64_t{window.max.y} - window.min.y + 1,
              longestSide);

    stream.seekg(0);
    Imf::InputFile file(stream);
    const std::vector<std::string> names = choose(header.channels());
    FloatImage image{{window.size().x + 1, window.size().y + 1}, static_cast<int>(names.size())};
    image.values.resize(names.size() * image.size.x * image.size.y);
    const std::size_t stride = sizeof(float) * names.size();
    Imf::FrameBuffer slices;
    for (std::size_t i = 0; i < names.size(); ++i)
      slices.insert(names[i],
                    Imf::Slice::Make(Imf::FLOAT, &image.values[i], window, stride, stride * image.size.x, 1, 1, 1));
    file.setFrameBuffer(slices);
    file.readPixels(window.min.y, window.max.y);
    return image;
  } catch (const Iex::BaseExc& error) {
    throw BadInput(oneLine(trFormat("not a readable EXR image ({:.200})", oneLine(error.what()))));
  }
}

}  // namespace

Heights decodeExrHeights(std::string_view bytes) {
  bool grey = false;
  Heights result{readChannels(bytes, kMaxHeightmapSide,
                              [&](const Imf::ChannelList& channels) {
                                grey = !channelNamed(channels, "G");
                                return std::vector{firstChannel(channels)};
                              }),
                 true};
  result.grey = grey;
  return result;
}

FloatImage decodeExrFloats(std::string_view bytes) {
  bool grey = false;
  FloatImage image = readChannels(bytes, kMaxImageSide, [&](const Imf::ChannelList& channels) {
    const auto named = [&](const std::string& name) { return channelNamed(channels, name).value_or(name); };
    const std::string first = firstChannel(channels);
    grey = !channelNamed(channels, "G") || !channelNamed(channels, "R");
    if (grey) return std::vector<std::string>{first, "no green", "no blue", first == "A" ? "no alpha" : named("A")};
    return std::vector{first, named("G"), named("B"), named("A")};
  });
  for (std::size_t i = 0; grey && i < image.values.size(); i += 4)
    std::fill_n(&image.values[i + 1], 2, image.values[i]);
  return image;
}

Image decodeExr(std::string_view bytes) {
  const FloatImage floats = decodeExrFloats(bytes);
  Image result{floats.size, 4, std::vector<std::uint8_t>(floats.values.size())};
  for (std::size_t i = 0; i < result.values.size(); i += 4) {
    // EXR colours are linear and premultiplied.
    const float* values = &floats.values[i];
    const vec3 color = vec3(values[0], values[1], values[2]) / (values[3] > 0 ? values[3] : 1);
    std::ranges::copy(encodeSrgb(vec4(color, values[3])), &result.values[i]);
  }
  return result;
}

}  // namespace thaw::io::image
