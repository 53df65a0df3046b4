#include "io/json.hpp"

#include <fmt/format.h>

#include "base/error.hpp"

namespace thaw::io {
namespace {

/// Reads through the text, keeping only counts.
class LimitCheck : public nlohmann::json_sax<Json> {
 public:
  explicit LimitCheck(std::initializer_list<ListLimit> limits) : limits_(limits) {}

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
    if (counts_.back() >= kMostKeys) throw BadInput(fmt::format("an object is past the limit of {} keys", kMostKeys));
    if (counts_.size() > 1) return true;
    const auto* limit = std::ranges::find(limits_, name, &ListLimit::key);
    limit_ = limit == limits_.end() ? nullptr : limit;
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const Json::exception& error) override {
    const std::string_view message = error.what();
    throw BadInput(std::string(message.substr(message.find("] ") + 2, 240)));
  }

 private:
  static constexpr std::size_t kDeepest = 64;
  static constexpr std::size_t kMostItems = 1'000'000;
  static constexpr std::size_t kMostKeys = 4096;

  bool item() {
    if (counts_.empty()) return true;
    ++counts_.back();
    if (counts_.size() == 2 && limit_ != nullptr && counts_.back() > limit_->items) {
      throw BadInput(fmt::format("{0}: past the limit of {1} {0}", limit_->key, limit_->items));
    }
    if (counts_.back() > kMostItems) throw BadInput(fmt::format("a list is past the limit of {} items", kMostItems));
    return true;
  }
  bool open() {
    item();
    if (counts_.size() == kDeepest) throw BadInput(fmt::format("nested past the limit of {} levels", kDeepest));
    counts_.push_back(0);
    return true;
  }
  bool close() {
    counts_.pop_back();
    return true;
  }

  std::initializer_list<ListLimit> limits_;
  const ListLimit* limit_ = nullptr;
  std::vector<std::size_t> counts_;
};

}  // namespace

Json parseJson(std::string_view text, std::initializer_list<ListLimit> limits) {
  LimitCheck check(limits);
  Json::sax_parse(text, &check, Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
  return Json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
}

Json findMember(std::string_view text, std::string_view key) {
  struct Found {
    Json value;
  };
  bool isNext = false;
  const auto look = [&](int depth, Json::parse_event_t event, const Json& parsed) {
    if (isNext && event == Json::parse_event_t::value) throw Found{parsed};
    isNext = depth == 1 && event == Json::parse_event_t::key && parsed.get_ref<const std::string&>() == key;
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
