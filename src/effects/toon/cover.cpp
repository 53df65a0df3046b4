#include "effects/toon/cover.hpp"

#include <algorithm>

namespace thaw::toon {

Growth Growth::of(const Params& params, float snowfall) {
  return {params.snowAmount, glm::mix(params.targetSnowAmount, 1.0F, snowfall),
          params.growthSpeed + snowfall * params.snowfallGrowth, snowfall > 0};
}

void Cover::setGrowth(const Growth& next) {
  if (next.amount != growth.amount) {
    amount = next.amount;
    // Paint lies just over the threshold, which has jumped, so it must be painted on again.
    if (!paint.empty()) settled = false;
  }
  if (next.amount != growth.amount || next.target != growth.target) orderedAmount.reset();
  growth = next;
}

void Cover::setMoving(bool moving) {
  if (moving && !moves) keepUpdating();
  moves = moving;
}

float Cover::speed() const {
  constexpr float kOrderedSpeed = 0.2F;
  return growth.speed == 0 && orderedAmount && amount != orderedAmount ? kOrderedSpeed : growth.speed;
}

float Cover::step(float seconds) {
  constexpr float kSlideSpeed = 1.3F;
  const float before = amount;
  if (slides) {
    amount = std::max(amount - kSlideSpeed * seconds, 0.0F);
    slides = amount > 0;
    return before - amount;
  }
  if (wasShed && growth.snowing) orderedAmount.reset();
  const float reach = speed() * seconds;
  grownSinceUpdate += reach;
  amount = std::clamp(target(), amount - reach, amount + reach);
  regrows = regrows && regrowthLeft > 0;
  return regrows ? reach : std::abs(amount - before);
}

void Cover::grow() {
  slides = wasShed = false;
  orderedAmount = 1;
  paintMelts = false;
  disturb();
}

void Cover::melt() {
  wasShed = false;
  orderedAmount = 0;
  paintMelts = true;
  paint.clear();
  disturb();
}

void Cover::shed() {
  slides = wasShed = true;
  orderedAmount = 0;
  removePaint();
}

void Cover::set(float held) {
  slides = wasShed = false;
  orderedAmount = amount = std::clamp(held, 0.0F, 1.0F);
  removePaint();
}

void Cover::reset() {
  slides = wasShed = false;
  orderedAmount.reset();
  amount = growth.amount;
  removePaint();
}

void Cover::removePaint() {
  paint.clear();
  paintMelts = false;
  settled = false;
}

void Cover::keepUpdating() {
  constexpr float kBareToFull = 1.4F;  // A little more than from the lowest weight to the highest.
  if (regrowthLeft <= 0 && !moves) {
    amountAtUpdate = amount;
    grownSinceUpdate = 0;
  }
  regrowthLeft = kBareToFull;
}

void Cover::disturb() {
  keepUpdating();
  regrows = true;
}

void Cover::noteDirections(const mat4& worldFromMesh, vec3 direction) {
  const mat3 meshFromWorld = glm::inverse(mat3(worldFromMesh));
  settledFrom = meshFromWorld * direction;
  settledUp = meshFromWorld[1];
}

bool Cover::isUpdating(const Params& params) const {
  const bool bare = params.isBareAt(amount) && amountAtUpdate == 0 && !painted;
  return !borrowsWeights && !bare && (moves || regrowthLeft > 0);
}

}  // namespace thaw::toon
