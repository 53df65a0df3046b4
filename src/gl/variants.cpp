#include "gl/variants.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace thaw::gl {

Variants::Variants(const ShaderSource& source, std::vector<std::string> files) : files_(std::move(files)) {
  for (const std::string& file : files_) {
    for (const auto& [name, option] : source.expand(file, {}).declared)
      declared_.try_emplace(name, option).first->second.preprocessed |= option.preprocessed;
  }
}

std::size_t Variants::count() const {
  std::size_t count = 1;
  for (const auto& [name, option] : declared_) count *= option.values.size();
  return count;
}

std::size_t Variants::find(const Options& options) const {
  std::size_t variant = 0;
  std::size_t stride = 1;
  for (const auto& [name, option] : declared_) {
    if (const auto given = std::ranges::find(options, name, &Option::name); given != options.end()) {
      const auto value = std::ranges::find(option.values, given->value);
      if (value == option.values.end())
        throw std::runtime_error(fmt::format("{}: option {} cannot be {}", files_.back(), name, given->value));
      variant += stride * (value - option.values.begin());
    }
    stride *= option.values.size();
  }
  return variant;
}

Options Variants::optionsOf(std::size_t variant) const {
  Options options;
  for (const auto& [name, option] : declared_) {
    options.push_back({name, option.values[variant % option.values.size()]});
    variant /= option.values.size();
  }
  return options;
}

Options Variants::generalOptionsOf(std::size_t variant) const {
  Options options = optionsOf(variant);
  for (Option& option : options) {
    if (!declared_.find(option.name)->second.preprocessed) option.value = Option::kUniform;
  }
  return options;
}

std::size_t Variants::firstAlike(std::size_t variant) const {
  Options constants = generalOptionsOf(variant);
  std::erase_if(constants, [](const Option& option) { return option.value == Option::kUniform; });
  return find(constants);
}

}  // namespace thaw::gl
