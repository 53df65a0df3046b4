#include "effects/toon/params.hpp"

namespace thaw::toon {

void Params::explainIdle(params::Idle& idle) const {
  idle.when(!outline, "The outline is off.",
            {"toon.outline_color", "toon.outline_width", "toon.outline_units", "toon.outline_screen_width",
             "toon.outline_tint", "toon.outline_fade"});
  idle.when(outlineUnits == OutlineUnits::Screen, "The outline's units are screen.", {"toon.outline_width"});
  idle.when(outlineUnits == OutlineUnits::Metres, "The outline's units are metres.", {"toon.outline_screen_width"});
  idle.when((outlineUnits == OutlineUnits::Metres ? outlineWidth : outlineScreenWidth) == 0,
            "The outline's width is 0.", {"toon.outline_color", "toon.outline_tint", "toon.outline_fade"});

  idle.when(view != DebugView::Shaded, "A debug view is showing in place of the shading.",
            {"toon.base_map",
             "toon.ramp",
             "toon.ramp_input",
             "toon.snow_ramp",
             "toon.shadow_threshold",
             "toon.shadow_smoothness",
             "toon.snow_shadow_threshold",
             "toon.snow_shadow_smoothness",
             "toon.band_spacing",
             "toon.half_light_color",
             "toon.shade_color",
             "toon.deep_shade_color",
             "toon.ambient_flatness",
             "toon.rim",
             "toon.rim_width",
             "toon.highlight",
             "toon.highlight_size",
             "toon.snow_pulse",
             "toon.layer1_color",
             "toon.layer1_side",
             "toon.layer2_color",
             "toon.layer2_side"});

  const bool coverHasBands = snowRamp.empty() && snowSoftness < 1;
  idle.when(ramp.empty() && snowRamp.empty(), "No ramp is chosen.", {"toon.ramp_input"});
  idle.when(!ramp.empty() && !coverHasBands, "A ramp replaces the bands.",
            {"toon.band_spacing", "toon.half_light_color", "toon.deep_shade_color"});
  idle.when(!ramp.empty() && !coverHasBands && snowThickness == 0, "A ramp replaces the bands.",
            {"toon.bands", "toon.shade_color"});
  idle.when(!ramp.empty() && rampInput == RampInput::Gradient, "A ramp that is spread over the form has its own edges.",
            {"toon.shadow_smoothness"});
  idle.when(!snowRamp.empty() && rampInput == RampInput::Gradient,
            "A ramp that is spread over the form has its own edges.", {"toon.snow_shadow_smoothness"});
  idle.when(snowRamp.empty() && snowSoftness == 1, "At softness 1 the cover is lit with no bands.",
            {"toon.snow_shadow_threshold", "toon.snow_shadow_smoothness"});
  idle.when(!snowRamp.empty() && rim == 0 && highlight == 0 && (!outline || outlineTint == 0),
            "A ramp lights the cover.", {"toon.snow_softness"});
  idle.when(bands < 3, "There are only two bands.", {"toon.band_spacing", "toon.half_light_color"});
  idle.when(bands < 4, "Only the fourth band has a deep shade.", {"toon.deep_shade_color"});
  idle.when(rim == 0, "The rim's brightness is 0.", {"toon.rim_width"});
  idle.when(highlight == 0, "The highlight's brightness is 0.", {"toon.highlight_size"});
  idle.when(snowGlow == 0, "The cover has no glow.", {"toon.snow_pulse"});

  idle.when(snowReach == 0, "The cover has no reach, so it falls from its direction.", {"toon.snow_origin"});
  idle.when(snowReach > 0, "The cover has a reach, so it spreads from its origin.", {"toon.snow_by_height"});
  idle.when(layer1Amount == 0, "Layer 1's amount is 0.", {"toon.layer1_color", "toon.layer1_side"});
  idle.when(layer2Amount == 0, "Layer 2's amount is 0.", {"toon.layer2_color", "toon.layer2_side"});
}

}  // namespace thaw::toon
