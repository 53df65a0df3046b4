#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

/// Small helpers for the bytes of files that cannot be trusted.
namespace thaw::io {

/// The little-endian number at `offset`, or 0 past the end.
template <class Word = std::uint32_t>
Word wordAt(std::string_view bytes, std::size_t offset) {
  Word word = 0;
  if (offset + sizeof word <= bytes.size()) std::memcpy(&word, &bytes[offset], sizeof word);
  return word;
}

/// The big-endian number of `width` bytes at `offset`. Bytes past the end count as 0.
inline std::size_t bigEndianAt(std::string_view bytes, std::size_t offset, std::size_t width) {
  std::size_t number = 0;
  for (std::size_t i = 0; i < width; ++i) number = number << 8U | wordAt<std::uint8_t>(bytes, offset + i);
  return number;
}

/// As much of `count` bytes from `offset` as there is.
inline std::string_view sliceOf(std::string_view bytes, std::size_t offset, std::size_t count) {
  return bytes.substr(std::min(offset, bytes.size()), count);
}

/// The bytes as the C libraries take them.
inline const unsigned char* unsignedBytes(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

/// Text from a file, made fit for a message of one line.
inline std::string oneLine(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char letter) { return letter < ' '; }, ' ');
  return text.erase(text.find_last_not_of(' ') + 1);
}

}  // namespace thaw::io
