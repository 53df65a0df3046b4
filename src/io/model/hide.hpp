#pragma once

#include <map>

#include "io/model.hpp"

namespace thaw::io {

/// The model without the nodes and meshes that have these names. Hiding a node hides all that hangs from it. Objects
/// that hide the same parts share the result, whose warnings are those about names that the model does not have.
/// Throws BadInput if nothing would be left.
std::shared_ptr<const Model> withoutParts(const std::shared_ptr<const Model>& model,
                                          const std::vector<std::string>& names);

namespace model {

/// A node can be hidden by the names of this many of the nodes above it.
inline constexpr int kMostNamedAncestors = 64;

/// Notes the names of the triangles that a reader adds to a model.
class PartNames {
 public:
  explicit PartNames(Model& model) : model_(model) {}

  /// Gives a name to the triangles from `firstIndex` to the last. An empty name is ignored.
  void add(const std::string& name, std::size_t firstIndex);

 private:
  Model& model_;
  std::map<std::string, std::uint32_t> places_;
};

}  // namespace model
}  // namespace thaw::io
