#pragma once

#include "effects/toon/form.hpp"

namespace thaw::toon {

/// The indices of each part's triangles.
using Triangles = std::vector<std::vector<std::uint32_t>>;

inline std::size_t countOf(const Triangles& triangles) {
  std::size_t corners = 0;
  for (const auto& part : triangles) corners += part.size();
  return corners / 3;
}

/// The vertex `along` the edge from `a`, at 0, to `b`, at 1.
FormVertex between(const FormVertex& a, const FormVertex& b, float along);

/// Halves edges that are longer than `edge`, adding their middles to the form's vertices. Triangles that meet, even
/// across a crease or a seam, stay joined. Slivers are left alone unless they face up or must follow a neighbour,
/// and so is the underside of an `upright` mesh.
Triangles refine(Form& form, const Triangles& triangles, float edge, bool upright);

}  // namespace thaw::toon
