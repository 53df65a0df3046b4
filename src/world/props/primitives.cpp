#include "world/props/builders.hpp"

namespace thaw::scene::kit {
namespace {

constexpr int kSides = 48;

/// Turned so that points, not flats, lie on the axes and the bounds are exact.
Solid exactLathe(const std::vector<Turning>& profile, Ends ends = Ends::Capped) {
  return lathe(profile, kSides, ends).turnY(kPi / kSides);
}

/// Two half balls, one on the ground and one reaching 1 m.
Solid pill(float radius, int stacks) {
  std::vector<Turning> profile;
  for (int stack = 0; stack <= stacks; ++stack) {
    const vec2 p = headingVector(kPi / 2 * share(stack, stacks)) * radius;
    profile.push_back({p.x, radius - p.y});
  }
  for (int stack = radius < 0.5F ? stacks : stacks - 1; stack >= 0; --stack) {
    const Turning lower = profile[static_cast<std::size_t>(stack)];
    profile.push_back({lower.radius, 1 - lower.y});
  }
  return exactLathe(profile);
}

}  // namespace

void box(Mesh& mesh, Random&) { block(vec3(1)).move({0, 0.5F, 0}).addTo(mesh); }

void sphere(Mesh& mesh, Random&) { pill(0.5F, 12).addTo(mesh); }

void capsule(Mesh& mesh, Random&) { pill(0.25F, 8).addTo(mesh); }

void cylinder(Mesh& mesh, Random&) { exactLathe({{0.5F, 0}, {0.5F, 1}}).addTo(mesh); }

void cone(Mesh& mesh, Random&) {
  // The ring under the tip keeps the tip's normal from bending the shading of the whole side.
  exactLathe({{0.5F, 0}, {0.25F, 0.5F}, {0.01F, 0.98F}, {0, 1}}).addTo(mesh);
}

void torus(Mesh& mesh, Random&) {
  constexpr float kThickness = 0.15F;
  constexpr int kSteps = 16;
  std::vector<Turning> profile;
  for (int step = 0; step < kSteps; ++step) {
    const vec2 p = headingVector(2 * kPi * share(step, kSteps)) * kThickness;
    profile.push_back({0.5F - kThickness + p.x, kThickness - p.y});
  }
  exactLathe(profile, Ends::Joined).addTo(mesh);
}

}  // namespace thaw::scene::kit
