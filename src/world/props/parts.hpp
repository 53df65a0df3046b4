#pragma once

#include "world/props/solid.hpp"

/// The colours and pieces that several shapes share, so that they belong together.
namespace thaw::scene::kit {

inline constexpr Color kBark = rgb(0x6f4a36);
inline constexpr Color kTimber = rgb(0xa2673c);
inline constexpr Color kDarkTimber = rgb(0x63402d);
inline constexpr Color kWeathered = rgb(0x9c7a58);
inline constexpr Color kCutWood = rgb(0xe0b679);
inline constexpr Color kStone = rgb(0x858997);
inline constexpr Color kIron = rgb(0x393c4b);
inline constexpr Color kRope = rgb(0xcfb180);
inline constexpr Color kRed = rgb(0xd03430);
inline constexpr Color kTeal = rgb(0x24808f);
inline constexpr Color kCream = rgb(0xf1e4cb);
inline constexpr Color kGold = rgb(0xe9a62f);
inline constexpr Color kFlame = rgb(0xffbc30);

/// A slightly uneven log with pale, sawn ends, which its `bark` rims.
Solid sawnLog(vec3 from, vec3 to, float radius, Color color, Random& random, bool bark = false);
/// An upright post with a pale top.
Solid stake(vec3 foot, vec3 top, float radius, Color color);
/// A worn stone that about fills -1 to 1, cut off below, whose facets are each a slightly different white.
Solid stone(int sides, Random& random);
/// A stone of about one colour. `size` is half its extent.
Solid cobble(vec3 size, int sides, Color color, Random& random);
/// A ring of rope or cloth about Y.
Solid collar(float radius, float thickness, Color color);
/// A glazed iron lamp, about 0.5 m tall at `size` 1, that hangs from a ring 0.32 m above its flame.
void addHangingLamp(Mesh& mesh, vec3 flame, float size);

}  // namespace thaw::scene::kit
