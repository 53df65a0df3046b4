#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>

#include "io/image.hpp"

namespace thaw::io {

void writeExr(const Path& path, const FloatImage& image) {
  Imf::Header header(image.size.x, image.size.y);
  Imf::FrameBuffer slices;
  const std::size_t stride = sizeof(float) * image.channels;
  for (int channel = 0; channel < image.channels; ++channel) {
    const std::string name(1, "RGBA"[channel]);
    header.channels().insert(name, Imf::Channel(Imf::FLOAT));
    slices.insert(
        name, Imf::Slice::Make(Imf::FLOAT, &image.values[channel], header.dataWindow(), stride, stride * image.size.x));
  }
  Imf::StdOSStream bytes;
  {
    Imf::OutputFile file(bytes, header);
    file.setFrameBuffer(slices);
    file.writePixels(image.size.y);
  }
  writeFile(path, bytes.str());
}

}  // namespace thaw::io
