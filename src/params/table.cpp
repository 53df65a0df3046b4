#include "params/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/language.hpp"
#include "base/text.hpp"

namespace thaw::params {

int Spec::choiceIndex(const Value& value) const {
  return static_cast<int>(std::ranges::find(choices, std::get<std::string>(value)) - choices.begin());
}

std::optional<Gradient> Spec::gradientOf(const Value& value) const {
  if (gradients.empty()) return {};
  const auto& text = std::get<std::string>(value);
  const auto named = std::ranges::find(gradients, lowered(text), &NamedGradient::name);
  if (named != gradients.end()) return Gradient::parse(named->stops);
  if (!isListOfStops(text)) return {};
  return within(key, [&] { return Gradient::parse(text); });
}

bool Spec::namesFile(const Value& value) const {
  return type == Type::Image && !std::get<std::string>(value).empty() && !gradientOf(value);
}

void Spec::check(const Value& value) const {
  if (value.index() != initial.index()) throw BadInput(trFormat("{}: a value of the wrong type", key));
  const auto checkRange = [&](float number) {
    if (number >= min && number <= max) return;
    throw BadInput(trFormat("{}: {} is out of range ({} to {})", key, number, min, max));
  };
  if (const auto* number = std::get_if<float>(&value)) checkRange(*number);
  if (const auto* number = std::get_if<int>(&value)) checkRange(static_cast<float>(*number));
  if (const auto* vector = std::get_if<vec3>(&value)) {
    for (int i = 0; i < 3; ++i) checkRange((*vector)[i]);
  }
  static_cast<void>(gradientOf(value));  // It throws for a faulty list of stops.
  if (type == Type::Choice && choiceIndex(value) == std::ssize(choices)) {
    throw BadInput(
        trFormat("{}: \"{}\" is not one of {}", key, std::get<std::string>(value), fmt::join(choices, ", ")));
  }
}

void Table::add(Spec spec) {
  spec.check(spec.initial);
  if (!indices_.emplace(spec.key, specs_.size()).second) {
    throw std::logic_error(fmt::format("parameter {} is declared twice", spec.key));
  }
  specs_.push_back(std::move(spec));
}

std::size_t Table::indexOf(std::string_view key) const {
  if (const auto found = indices_.find(key); found != indices_.end()) return found->second;
  std::vector<std::string_view> keys;
  for (const Spec& spec : specs_) {
    if (!key.empty() && spec.unityName == key) throwUnknown("parameter", key, {spec.key});
    keys.push_back(spec.key);
  }
  throwUnknown("parameter", key, keys);
}

std::vector<std::string_view> Table::groups() const {
  std::vector<std::string_view> names;
  for (const Spec& spec : specs_) {
    if (std::ranges::count(names, spec.group()) == 0) names.push_back(spec.group());
  }
  return names;
}

Values::Values(const Table& table) : table_(&table) {
  for (const Spec& spec : table.specs()) values_.push_back(spec.initial);
}

void Values::set(std::string_view key, Value value) {
  const std::size_t index = table_->indexOf(key);
  table_->specs()[index].check(value);
  values_[index] = std::move(value);
}

void Values::apply(const Overrides& overrides) {
  for (const auto& [key, value] : overrides) set(key, value);
}

Overrides Values::changesFrom(const Values& base) const {
  Overrides changes;
  for (std::size_t i = 0; i < values_.size(); ++i) {
    if (values_[i] != base.values_[i]) changes.emplace(table_->specs()[i].key, values_[i]);
  }
  return changes;
}

}  // namespace thaw::params
