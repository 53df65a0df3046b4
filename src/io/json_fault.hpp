#pragma once

#include <string>
#include <string_view>

namespace thaw::io {

/// Says on which line and why `text` is not JSON, for somebody who typed it. `offset` is the byte at which the parser
/// gave up. The result is valid UTF-8 whatever the text is.
std::string explainJsonFault(std::string_view text, std::size_t offset);

}  // namespace thaw::io
