#include <windows.h>

#include <algorithm>
#include <chrono>

#include "io/file.hpp"

namespace thaw::io {
namespace {

/// It is empty if the text is not in that code page.
std::wstring widened(std::string_view text, UINT codePage, DWORD flags) {
  const auto size = static_cast<int>(text.size());
  std::wstring wide(text.size(), L'\0');
  wide.resize(MultiByteToWideChar(codePage, flags, text.data(), size, wide.data(), size));
  return wide;
}

/// The code page of the system's language, such as GBK. The manifest makes this process's own UTF-8.
UINT legacyCodePage() {
  DWORD page = 0;
  GetLocaleInfoW(LOCALE_SYSTEM_DEFAULT, LOCALE_IDEFAULTANSICODEPAGE | LOCALE_RETURN_NUMBER,
                 reinterpret_cast<LPWSTR>(&page), sizeof page / sizeof(wchar_t));
  return page;
}

}  // namespace

Path pathFromText(std::string_view text) {
  // Older tools write the names of a model's textures in the legacy code page. The standard library would throw.
  const std::wstring wide = widened(text, CP_UTF8, MB_ERR_INVALID_CHARS);
  return wide.empty() ? widened(text, legacyCodePage(), 0) : wide;
}

std::string textFromPath(const Path& path) {
  constexpr std::size_t kMostBytesPerUnit = 3;
  const std::wstring& wide = path.native();
  std::string text(kMostBytesPerUnit * wide.size(), '\0');
  text.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), text.data(),
                                  static_cast<int>(text.size()), nullptr, nullptr));
  std::ranges::replace(text, '\\', '/');
  return text;
}

FileTime changeTime(const Path& path) {
  std::error_code error;
  const FileTime time = std::filesystem::last_write_time(path, error);
  WIN32_FILE_ATTRIBUTE_DATA attributes{};
  if (error || !GetFileAttributesExW(path.c_str(), GetFileExInfoStandard, &attributes)) return time;
  // MinGW's library gives whole seconds, in which two quick saves look like one.
  using Ticks = std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;
  const FILETIME written = attributes.ftLastWriteTime;
  const Ticks ticks((std::int64_t{written.dwHighDateTime} << 32) + written.dwLowDateTime);
  return std::chrono::floor<std::chrono::seconds>(time) + ticks % std::chrono::seconds(1);
}

}  // namespace thaw::io
