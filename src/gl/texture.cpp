#include "gl/texture.hpp"

#include <glad/gl.h>

#include <algorithm>
#include <array>
#include <bit>
#include <stdexcept>

#include "base/language.hpp"
#include "gl/barriers.hpp"
#include "gl/buffer.hpp"
#include "gl/live_textures.hpp"

namespace thaw::gl {
namespace {

struct FormatInfo {
  GLenum internal, layout, type;
  int channels, bytes;
};

const FormatInfo& infoOf(Format format) {
  static constexpr std::array<FormatInfo, 10> kFormats{{{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4, 4},
                                                        {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, 4, 4},
                                                        {GL_R16F, GL_RED, GL_FLOAT, 1, 2},
                                                        {GL_RG16F, GL_RG, GL_FLOAT, 2, 4},
                                                        {GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT, 4, 8},
                                                        {GL_RGBA16F, GL_RGBA, GL_FLOAT, 4, 8},
                                                        {GL_R32F, GL_RED, GL_FLOAT, 1, 4},
                                                        {GL_RG32F, GL_RG, GL_FLOAT, 2, 8},
                                                        {GL_RGBA32F, GL_RGBA, GL_FLOAT, 4, 16},
                                                        {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, 1, 4}}};
  return kFormats[static_cast<std::size_t>(format)];
}

std::size_t area(ivec2 size) { return static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y); }

/// Waits for shaders' stores before a command reads or changes the texture. A driver may carry out such a command by
/// copying, drawing or sampling, so the barrier has to cover all three.
void awaitTexture(GLuint id) {
  awaitStores({Handle::Kind::Texture, id},
              GL_TEXTURE_UPDATE_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT);
}

template <class T>
std::vector<T> download(GLuint id, const FormatInfo& info, Rect rect, GLenum type) {
  awaitTexture(id);
  // The texture is read in bands of rows, because the call counts its bytes in an int.
  constexpr int kBand = 4096;
  std::vector<T> texels(area(rect.size) * info.channels);
  for (int row = 0; row < rect.size.y; row += kBand) {
    const ivec2 size{rect.size.x, std::min(kBand, rect.size.y - row)};
    glGetTextureSubImage(id, 0, rect.origin.x, rect.origin.y + row, 0, size.x, size.y, 1, info.layout, type,
                         static_cast<GLsizei>(area(size) * info.channels * sizeof(T)),
                         texels.data() + area({size.x, row}) * info.channels);
  }
  return texels;
}

GLint wrapMode(Wrap wrap) {
  constexpr std::array<GLint, 4> kModes{GL_CLAMP_TO_EDGE, GL_REPEAT, GL_CLAMP_TO_BORDER, GL_MIRRORED_REPEAT};
  return kModes[static_cast<std::size_t>(wrap)];
}

/// The textures made so far, less those that the driver says are gone. It may give a deleted one's id to another.
std::vector<LiveTexture>& registry() {
  static std::vector<LiveTexture> textures;
  std::erase_if(textures, [](const LiveTexture& texture) {
    if (glIsTexture(texture.id) == GL_FALSE) return true;
    GLsizei labelLength = 0;
    glGetObjectLabel(GL_TEXTURE, texture.id, 0, &labelLength, nullptr);
    return labelLength == 0;
  });
  return textures;
}

void enlist(const Texture& texture) {
  std::vector<LiveTexture>& textures = registry();
  std::erase_if(textures, [&](const LiveTexture& old) { return old.id == texture.id(); });
  textures.push_back({texture.id(), texture.label(), texture.size(), texture.format()});
  glObjectLabel(GL_TEXTURE, texture.id(), -1, texture.label().c_str());
}

}  // namespace

std::vector<LiveTexture> liveTextures() { return registry(); }

int LiveTexture::channels() const { return infoOf(format).channels; }

std::vector<float> LiveTexture::read() const { return download<float>(id, infoOf(format), {{0, 0}, size}, GL_FLOAT); }

Texture::Texture(std::string label, ivec2 size, Format format, Filter filter, Wrap wrap)
    : handle_(Handle::Kind::Texture), label_(std::move(label)), size_(size), format_(format) {
  const bool mipmaps = filter == Filter::Mipmaps;
  const auto levels = mipmaps ? std::bit_width(static_cast<unsigned>(std::max(size.x, size.y))) : 1U;
  glTextureStorage2D(id(), static_cast<GLsizei>(levels), internalFormat(), size.x, size.y);
  GLint allocated = GL_FALSE;
  glGetTextureParameteriv(id(), GL_TEXTURE_IMMUTABLE_FORMAT, &allocated);
  if (allocated == GL_FALSE) {
    throw std::runtime_error(trFormat("the GPU cannot hold the {}x{} texture \"{}\"", size.x, size.y, label_));
  }
  handle_.setBytes(area(size) * infoOf(format).bytes * (mipmaps ? 4 : 3) / 3);
  enlist(*this);
  setFilter(filter);
  setWrap(wrap, wrap);
}

Texture::Texture(const Buffer& buffer, Format format) : format_(format) {
  GLuint name = 0;
  glCreateTextures(GL_TEXTURE_BUFFER, 1, &name);
  handle_ = Handle(Handle::Kind::Texture, name);
  glTextureBuffer(name, internalFormat(), buffer.id());
}

void Texture::upload(Rect rect, const void* texels) {
  const FormatInfo& info = infoOf(format_);
  awaitTexture(id());
  glTextureSubImage2D(id(), 0, rect.origin.x, rect.origin.y, rect.size.x, rect.size.y, info.layout, info.type, texels);
}

void Texture::fill(Rect rect, vec4 value) {
  awaitTexture(id());
  GLint bound = 0;
  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &bound);
  const Handle framebuffer(Handle::Kind::Framebuffer);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer.id());
  const bool depth = infoOf(format_).layout == GL_DEPTH_COMPONENT;
  glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, id(),
                         0);
  glEnable(GL_SCISSOR_TEST);
  glScissor(rect.origin.x, rect.origin.y, rect.size.x, rect.size.y);
  if (depth) glDepthMask(GL_TRUE);
  glClearBufferfv(depth ? GL_DEPTH : GL_COLOR, 0, &value.x);
  glDisable(GL_SCISSOR_TEST);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, static_cast<GLuint>(bound));
}

void Texture::copyFrom(const Texture& source, Rect from, ivec2 to) {
  awaitTexture(source.id());
  awaitTexture(id());
  glCopyImageSubData(source.id(), GL_TEXTURE_2D, 0, from.origin.x, from.origin.y, 0, id(), GL_TEXTURE_2D, 0, to.x, to.y,
                     0, from.size.x, from.size.y, 1);
}

void Texture::generateMipmaps() {
  awaitTexture(id());
  glGenerateTextureMipmap(id());
}

void Texture::setWrap(Wrap across, Wrap down) {
  glTextureParameteri(id(), GL_TEXTURE_WRAP_S, wrapMode(across));
  glTextureParameteri(id(), GL_TEXTURE_WRAP_T, wrapMode(down));
}

void Texture::magnifyToSquares() { glTextureParameteri(id(), GL_TEXTURE_MAG_FILTER, GL_NEAREST); }

void Texture::setFilter(Filter filter) {
  const GLint near = filter == Filter::Point ? GL_NEAREST : GL_LINEAR;
  glTextureParameteri(id(), GL_TEXTURE_MAG_FILTER, near);
  glTextureParameteri(id(), GL_TEXTURE_MIN_FILTER, filter == Filter::Mipmaps ? GL_LINEAR_MIPMAP_LINEAR : near);
  glTextureParameteri(id(), GL_TEXTURE_COMPARE_MODE,
                      filter == Filter::ShadowCompare ? GL_COMPARE_REF_TO_TEXTURE : GL_NONE);
  glTextureParameteri(id(), GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
}

std::vector<float> Texture::read(Rect rect) const { return download<float>(id(), infoOf(format_), rect, GL_FLOAT); }

std::vector<std::uint8_t> Texture::readBytes() const {
  return download<std::uint8_t>(id(), infoOf(format_), {{0, 0}, size_}, GL_UNSIGNED_BYTE);
}

std::uint32_t Texture::internalFormat() const { return infoOf(format_).internal; }

int Texture::channels() const { return infoOf(format_).channels; }

void fit(Texture& texture, const char* label, ivec2 size, Format format, Filter filter) {
  if (texture.size() == size && texture.format() == format) return;
  texture = {};  // Frees the old one first.
  texture = Texture(label, size, format, filter);
  // Otherwise a change of resolution would stall NVIDIA's driver: see Texture::fill(). A depth texture is left for a
  // pass to clear. Cleared here first, it lets hidden triangles through on that driver.
  if (format != Format::Depth32F) texture.fill(vec4(0));
}

}  // namespace thaw::gl
