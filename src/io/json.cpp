#include "io/json.hpp"

#include <sstream>

#include "base/error.hpp"
#include "base/language.hpp"
#include "base/text.hpp"
#include "io/json_fault.hpp"
#include "io/json_text.hpp"

namespace thaw::io {
namespace {

/// Reads through the text without building anything, and throws at its first fault.
class Inspection : public nlohmann::json_sax<Json> {
 public:
  Inspection(std::string_view text, std::initializer_list<ListLimit> limits)
      : text_(text), stream_(std::string(text)), limits_(limits) {}

  void run() { Json::sax_parse(stream_, this, Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true); }

  bool null() override { return item(); }
  bool boolean(bool /*value*/) override { return item(); }
  bool number_integer(number_integer_t /*value*/) override { return item(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return item(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return item(); }
  bool string(string_t& /*value*/) override { return item(); }
  bool binary(binary_t& /*value*/) override { return item(); }
  bool start_object(std::size_t /*size*/) override { return open(); }
  bool start_array(std::size_t /*size*/) override { return open(); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    const Open& inner = open_.back();
    if (inner.items >= kMostKeys) fail(trFormat("an object is past the limit of {} keys", kMostKeys));
    const auto isName = [&](std::string_view other) { return equalInAnyCase(other, name); };
    if (std::any_of(keys_.begin() + static_cast<std::ptrdiff_t>(inner.firstKey), keys_.end(), isName))
      fail(trFormat(R"(the key "{:.60}" is repeated; give it once)", name));
    keys_.push_back(name);
    if (open_.size() > 1) return true;
    const auto limit = std::ranges::find_if(limits_, isName, &ListLimit::key);
    limit_ = limit == limits_.end() ? nullptr : &*limit;
    return true;
  }

  bool parse_error(std::size_t bytesRead, const std::string& /*token*/, const Json::exception& /*error*/) override {
    throw BadInput(explainJsonFault(text_, bytesRead - 1));
  }

 private:
  static constexpr std::size_t kDeepest = 64;
  static constexpr std::size_t kMostItems = 1'000'000;
  static constexpr std::size_t kMostKeys = 4096;

  /// An object or a list whose end has not been read yet.
  struct Open {
    std::size_t items;
    std::size_t firstKey;  ///< Where its keys start in `keys_`.
  };

  [[noreturn]] void fail(std::string_view cause) {
    throw BadInput(trFormat("line {}: {}", lineAt(text_, static_cast<std::size_t>(stream_.tellg())), cause));
  }
  bool item() {
    if (open_.empty()) return true;
    const std::size_t items = ++open_.back().items;
    if (open_.size() == 2 && limit_ != nullptr && items > limit_->items)
      fail(trFormat("{0}: past the limit of {1} {0}", limit_->key, limit_->items));
    if (items > kMostItems) fail(trFormat("a list is past the limit of {} items", kMostItems));
    return true;
  }
  bool open() {
    item();
    if (open_.size() == kDeepest) fail(trFormat("nested past the limit of {} levels", kDeepest));
    open_.push_back({0, keys_.size()});
    return true;
  }
  bool close() {
    keys_.resize(open_.back().firstKey);
    open_.pop_back();
    return true;
  }

  std::string_view text_;
  std::istringstream stream_;  ///< It can say how far the parser has come, which the parser itself does not.
  std::initializer_list<ListLimit> limits_;
  const ListLimit* limit_ = nullptr;
  std::vector<Open> open_;
  std::vector<std::string> keys_;
};

}  // namespace

Json parseJson(std::string_view text, std::initializer_list<ListLimit> limits) {
  Inspection(text, limits).run();
  return Json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
}

Json findMember(std::string_view text, std::string_view key) {
  struct Found {
    Json value;
  };
  bool isNext = false;
  const auto look = [&](int depth, Json::parse_event_t event, const Json& parsed) {
    if (isNext && event == Json::parse_event_t::value) throw Found{parsed};
    isNext =
        depth == 1 && event == Json::parse_event_t::key && equalInAnyCase(parsed.get_ref<const std::string&>(), key);
    return depth == 0 || isNext;
  };
  try {
    std::ignore = Json::parse(text, look, /*allow_exceptions=*/false, /*ignore_comments=*/true);
  } catch (const Found& found) {
    return found.value;
  }
  return {};
}

}  // namespace thaw::io
