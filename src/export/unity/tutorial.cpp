#include "export/unity/tutorial.hpp"

#include <algorithm>
#include <bit>
#include <nlohmann/json.hpp>

#include "base/language.hpp"
#include "effects/snow/params.hpp"
#include "effects/toon/params.hpp"
#include "effects/toon/ramps.hpp"
#include "effects/water/constants.hpp"
#include "effects/water/params.hpp"
#include "effects/water/wind.hpp"
#include "export/unity/meta.hpp"
#include "export/unity/textures.hpp"
#include "io/image.hpp"
#include "params/json.hpp"
#include "world/scene/description.hpp"
#include "world/scene/weather.hpp"

namespace thaw::exporting::unity {
namespace {

using params::Json;
using params::toJson;

/// What the tutorials do once a frame is converted for this rate.
constexpr float kFramesPerSecond = 60;

Json unityVector(vec3 xyz, float w) { return Json::array({toJson(xyz.x), toJson(xyz.y), toJson(xyz.z), toJson(w)}); }

/// The metres that the picture's height covers at a point.
float pictureHeightAt(const scene::Camera& camera, vec3 point) {
  constexpr float kNearest = 0.1F;
  return 2 * std::max(glm::distance(camera.position, point), kNearest) * std::tan(glm::radians(camera.fov) / 2);
}

class TutorialValues {
 public:
  TutorialValues(Bundle& bundle, const scene::Description& scene, const params::Values& values)
      : bundle_(bundle), scene_(scene), values_(values) {}

  Json snow() {
    constexpr float kLargestResolution = 4096;
    constexpr float kNeverSeconds = 1e9F;
    constexpr float kLeftAfterDecay = 0.01F;
    constexpr float kNoiseRepeatMetres = 16;
    constexpr float kWalkingStep = 0.55F;
    const snow::FieldParams field{values_};
    const snow::GroundParams ground{values_};
    const snow::FootprintParams prints{values_};
    const float side = field.fieldSize;
    const auto resolution = std::bit_ceil(static_cast<unsigned>(std::min(side / field.texelSize, kLargestResolution)));
    const float texel = side / static_cast<float>(resolution);
    if (side / field.texelSize > kLargestResolution) {
      bundle_.leftOut.push_back(trFormat(
          "The snow tutorial's one texture has texels of {:.3g} m over this field, not {:.3g} m. Lower snow.field_size "
          "for sharper prints.",
          texel, field.texelSize));
    }
    // Its script divides by the time, so 0 would wipe the marks at once.
    const float seconds = field.decaySeconds > 0 ? field.decaySeconds : kNeverSeconds;
    const float tiles = side / ground.mapSize;
    return {
        {"_resolution", resolution},
        {"_SnowFieldPos", unityVector({-side / 2, 0, -side / 2}, 0)},
        {"_SnowFieldSize", unityVector({side, side, 0}, 0)},
        {"_decaySeconds", toJson(seconds)},
        {"_Decay", toJson(std::pow(kLeftAfterDecay, 1 / (kFramesPerSecond * seconds)))},
        {"_NoiseTex", ground.noiseMap.empty() ? kNoiseTexture : textureOf("snow.noise_map")},
        {"_NoiseScale", toJson(ground.noiseScale * side / kNoiseRepeatMetres)},
        {"_Displacement", toJson(ground.flat ? 0 : field.displacement)},
        // Its slope is the difference in depth over two texels times this, and it takes depth for height.
        {"_HeightScale", toJson(-ground.normalStrength * field.displacement / (2 * texel))},
        {"_SnowTex", tinted("_SnowTex", "snow.map", ground.snowColor)},
        {"_SnowTex_ST", unityVector({tiles, tiles, 0}, 0)},
        {"_DirtTex", tinted("_DirtTex", "snow.dirt_map", ground.dirtColor)},
        {"_DirtVisibility", toJson(ground.dirtVisibility)},
        {"_SnowSmoothness", toJson(ground.smoothness)},
        {"_DirtSmoothness", toJson(ground.packedSmoothness)},
        {"_footprintInterval", toJson(prints.interval > 0 ? prints.interval : kWalkingStep)},
        {"_footprintRadius", toJson(prints.radius)},
        {"_footprintStrength", toJson(prints.strength)},
    };
  }

  Json toon() {
    constexpr float kLeastSmoothness = 1e-4F;  // Its smoothstep is undefined at 0.
    const toon::Params toon{values_};
    // Its threshold is the coverage minus the amount. Thaw's falls from `bare` by `span` as the amount goes from 0
    // to 1.
    const bool corrected = toon.threshold == toon::Threshold::Corrected;
    const float bare = corrected ? 1 + 0.1F / toon.snowHardness : toon.snowCoverage;
    const float span = corrected ? bare - toon.snowCoverage : 1;
    const auto thresholdAt = [&](float amount) { return bare - span * amount; };
    // The coverage leaves its slider only where no amount in range could give so little cover.
    const float coverage = corrected ? std::max(thresholdAt(toon.snowAmount), 1.0F) : bare;
    const auto amountFor = [&](float amount) { return glm::clamp(coverage - thresholdAt(amount), 0.0F, 1.0F); };

    const bool inMetres = toon.outlineUnits == toon::OutlineUnits::Metres;
    const float width =
        inMetres ? toon.outlineWidth : toon.outlineScreenWidth * pictureHeightAt(scene_.camera, scene_.camera.target);
    if (toon.ramp.empty() || toon.snowRamp.empty() || toon.rampInput != toon::RampInput::Thresholded) {
      bundle_.leftOut.emplace_back(
          tr("The toon tutorial has no bands, and reads a ramp only across the shadow's edge. Where there is no ramp, "
             "it gets the two-tone one."));
    }
    return {
        {"_BaseColor", color("toon.base_color")},
        {"_BaseMap", toon.baseMap.empty() ? Json() : Json(textureOf("toon.base_map"))},
        {"_RampMap", toon.ramp.empty() ? plainRamp() : textureOf("toon.ramp")},
        {"_ShadowThreshold", toJson(toon.shadowThreshold)},
        {"_ShadowSmoothness", toJson(std::max(toon.shadowSmoothness, kLeastSmoothness))},
        {"_OutlineColor", color("toon.outline_color")},
        {"_OutlineWidth", toJson(toon.outline ? width : 0)},
        {"_SnowColor", color("toon.snow_color")},
        {"_SnowRampMap", toon.snowRamp.empty() ? plainRamp() : textureOf("toon.snow_ramp")},
        {"_SnowDirection", unityVector(toon.snowDirection == vec3(0) ? vec3(0, 1, 0) : toon.snowDirection, 0)},
        {"_SnowAmount", toJson(amountFor(toon.snowAmount))},
        {"_SnowCoverage", toJson(coverage)},
        {"_SnowHardness", toJson(toon.snowHardness)},
        {"_targetSnowAmount", toJson(amountFor(toon.targetSnowAmount))},
        {"_growthSpeed", toJson(toon.growthSpeed * span)},
    };
  }

  Json water() {
    constexpr float kThingRadius = 0.5F;  // Of what disturbs the water, in metres.
    constexpr float kTypicalMapSlope = 0.25F;
    const water::Params water{values_};
    const scene::WaterBody body = scene_.water.empty() ? scene::WaterBody() : scene_.water.front();
    const float side = water.interactArea > 0 ? water.interactArea : 2 * std::max(body.reach().x, body.reach().y);
    // It shifts the picture by a share of the screen, where Thaw shifts the bed by metres.
    const float wobble = water::kShallowWobble + water::kWobblePerMetre * std::min(body.depth, water::kFarthestBed);
    const float uvPerSlope = wobble / pictureHeightAt(scene_.camera, {body.centre.x, body.level, body.centre.y});
    // It takes its normal map at full strength. Where Thaw has none, a typical one stands for the wind's ripples.
    const float ripples = water::Wind::blowing(water, scene::Weather{values_}.windSpeed, 0, 0).ripples;
    const float mapStrength = water.normalMap.empty() ? ripples / kTypicalMapSlope : water.windWaves;
    // It adds a disturbance's strength where Thaw adds its slope, and adds one number to both X and Y.
    const float radius = kThingRadius * water.radius;
    const float eachAxis = std::sqrt(0.5F);
    const float slopePerStrength = eachAxis * water.waveHeight / radius;
    const float tiles = side / water.normalMapSize;
    if (water.normalMap.empty())
      bundle_.leftOut.emplace_back(tr("The water tutorial has no wind ripples. Give it a normal map of your own."));
    return {
        {"_InteractAreaMin", toJson(body.centre - side / 2)},
        {"_InteractAreaMax", toJson(body.centre + side / 2)},
        {"_Radius", toJson(radius / side)},
        {"_WaveHeight", toJson(water.waveHeight)},
        {"_NormalMap", water.normalMap.empty() ? Json() : Json(normalMap())},
        {"_NormalMap_ST", unityVector({tiles, tiles, 0}, 0)},
        {"_FlowSpeed", toJson(eachAxis * water.flowSpeed / water.normalMapSize)},
        {"_InteractNormalStrength", toJson(water.interactNormalStrength * slopePerStrength)},
        {"_RefractionStrength", toJson(water.refractionStrength * mapStrength * uvPerSlope)},
        {"_InteractRefraction", toJson(water.interactRefraction * slopePerStrength * uvPerSlope)},
        {"_RefractionBlend", toJson(water.refractionBlend)},
        {"_FoamDistance", toJson(water.foamDistance)},
        {"_FoamSoftness", toJson(water.foamSoftness)},
        {"_FoamColor", color("water.foam_color")},
        {"_ShallowColor", color("water.shallow_color")},
        {"_DeepColor", color("water.deep_color")},
        {"blurRadius", toJson(water.blurRadius)},
        {"fade", toJson(water.fade)},
    };
  }

 private:
  /// A Color property is sRGB, as Thaw's values are.
  [[nodiscard]] Json color(std::string_view key) const { return unityVector(std::get<vec3>(values_.get(key)), 1); }

  std::string add(const std::string& name, std::string png, const TextureImport& import) {
    std::string path = "Textures/Tutorial/" + name + ".png";
    bundle_.files[path] = std::move(png);
    addTextureMeta(bundle_, path, import);
    return path;
  }

  /// The snow tutorial has textures but no colours, so each colour is multiplied into its texture.
  std::string tinted(const std::string& name, std::string_view key, vec3 tint) {
    const auto map = bundle_.files.find(textureOf(key));
    Image image = map == bundle_.files.end() ? Image{{1, 1}, 4, {255, 255, 255, 255}} : io::decodeImage(map->second);
    std::array<std::array<std::uint8_t, 4>, 256> levels{};
    for (std::size_t level = 0; level < levels.size(); ++level)
      levels[level] = io::encodeSrgb(vec4(tint * linearFromSrgb(vec3(static_cast<float>(level) / 255)), 1));
    for (std::size_t i = 0; i < image.values.size(); ++i) image.values[i] = levels[image.values[i]][i % 4];
    return add(name, io::encodePng(image), kColorImport);
  }

  std::string plainRamp() {
    return add("two-tone", io::encodePng(params::Gradient::parse(toon::kRamps.front().stops).image()), kRampImport);
  }

  std::string normalMap() {
    return add("_NormalMap", bundle_.files.at(textureOf("water.normal_map")), {.srgb = false, .normalMap = true});
  }

  Bundle& bundle_;
  const scene::Description& scene_;
  const params::Values& values_;
};

}  // namespace

void addTutorialValues(Bundle& bundle, const scene::Description& scene, const params::Values& values) {
  TutorialValues tutorial(bundle, scene, values);
  const Json json{{"snow", tutorial.snow()}, {"toon", tutorial.toon()}, {"water", tutorial.water()}};
  bundle.files["Values/Tutorial.json"] = json.dump(2) + "\n";
}

}  // namespace thaw::exporting::unity
