#pragma once

#include "world/props/shapes.hpp"
#include "world/props/solid.hpp"

/// Each builder adds one built-in shape to an empty mesh. Pieces are drawn in the order added, so what hides comes
/// before what it hides, which is then not shaded.
namespace thaw::scene::kit {

using Builder = void(Mesh& mesh, Random& random);

Builder box, sphere, cylinder, cone, capsule, torus;
Builder pine, farPine, bareTree, bush, reeds, stump, logPile, boulder, rock, crag;
Builder pebbles, pondWeed, driftwood, tiles;
Builder cabin, fence, jetty, post, lantern, signpost, crate, barrel, parasol;
Builder snowman, snowball, ball, sledge, rope, skis;
Builder boat, buoy, duck;
Builder shovel, plough;
Builder walker;

/// The heights of the jetty's lowest point, its planks and its highest post.
inline constexpr float kJettyFoot = -1.6F;
inline constexpr float kJettyDeck = 0.45F;
inline constexpr float kJettyTop = 1.05F;

inline constexpr Shape::Blade kShovelBlade{0, 0.29F, 0.34F, 0.12F};
inline constexpr vec3 kShovelGrip{0, 0.75F, -0.95F};
inline constexpr Shape::Blade kPloughBlade{1.45F, 1, 0.62F, 0.3F};
inline constexpr vec3 kSledgeBar{0, 0.33F, 0.625F};

/// Where the lit shapes' lamps are.
inline constexpr vec3 kLanternFlame{0, 1.72F, 0.48F};
inline constexpr std::array<vec3, 3> kCabinLamps{{{1.15F, 1.4F, 3.1F}, {-3.5F, 1.3F, 0}, {3.5F, 1.3F, 0.85F}}};

}  // namespace thaw::scene::kit
