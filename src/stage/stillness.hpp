#pragma once

namespace thaw::stage {

/// A surface tells temporal anti-aliasing in its alpha how it moves: 1 if not at all, 0.5 if it sways or ripples, and
/// 0 if there is no telling. The first few moving objects of the scene are followed, and write their number instead.
inline constexpr int kMostFollowed = 15;

/// For the scene's `number`th moving object, counting from 1.
constexpr float alphaOfMover(int number) { return number > kMostFollowed ? 0 : static_cast<float>(number) / 255; }

}  // namespace thaw::stage
