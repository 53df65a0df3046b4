#include "gl/programs.hpp"

#include <glad/gl.h>

#include <algorithm>
#include <stdexcept>

namespace thaw::gl {

Programs::Family& Programs::familyOf(std::span<const std::string_view> files) {
  std::string key;
  key.reserve(128);
  for (const std::string_view file : files) key += file;
  auto found = families_.find(key);
  if (found == families_.end()) found = families_.emplace(key, Family{{source_, {files.begin(), files.end()}}}).first;
  return found->second;
}

const Program& Programs::get(std::span<const std::string_view> files, const Options& options) {
  Family& family = familyOf(files);
  const std::size_t variant = family.variants.find(options);
  if (const auto found = family.special.find(variant); found != family.special.end()) return found->second;
  const auto general = family.general.find(family.variants.firstAlike(variant));
  if (general == family.general.end()) return specialise(family, variant);
  const Program& program = general->second;
  for (const Option& option : family.variants.optionsOf(variant)) {
    if (const auto input = program.inputs().find(option.name); input != program.inputs().end())
      glProgramUniform1i(program.id(), input->second.slot, option.value);
  }
  return program;
}

const Program& Programs::specialise(Family& family, std::size_t variant) {
  ++count_;
  return family.special.try_emplace(variant, source_, family.variants.files(), family.variants.optionsOf(variant))
      .first->second;
}

bool Programs::generalise(std::span<const std::string_view> files) {
  Family& family = familyOf(files);
  for (std::size_t variant = 0; variant < family.variants.count(); ++variant) {
    if (family.variants.firstAlike(variant) != variant || family.general.contains(variant)) continue;
    const Options options = family.variants.generalOptionsOf(variant);
    if (std::ranges::count(options, Option::kUniform, &Option::value) == 0 && family.special.contains(variant))
      continue;
    ++count_;
    family.general.try_emplace(variant, source_, family.variants.files(), options);
    return true;
  }
  return false;
}

std::vector<std::string> Programs::reload() {
  std::vector<std::string> failures;
  for (auto& [key, family] : families_) {
    try {
      Family fresh{{source_, family.variants.files()}};
      for (const auto& [variant, program] : family.special)
        specialise(fresh, fresh.variants.find(family.variants.optionsOf(variant)));
      family = std::move(fresh);
    } catch (const std::runtime_error& error) {
      failures.emplace_back(error.what());
    }
  }
  return failures;
}

}  // namespace thaw::gl
