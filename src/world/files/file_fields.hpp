#pragma once

#include <array>

#include "world/scene/description.hpp"

/// The fields of a scene file, listed once for the reader and the writer. `field(key, member, extra)` is called for
/// each, where `extra` is a number's bounds, an enumeration's names, or one of the tags below.
namespace thaw::scene::file {

struct Bounds {
  float min;
  float max;
};
/// Text that names a file if it has an extension, and otherwise something built in.
struct AsPath {};
/// The name of something built in, in any letter case.
struct AsName {};
/// Three numbers from 0 to 1, or "#RRGGBB".
struct AsColor {};

inline constexpr std::size_t kMostObjects = 100'000;
inline constexpr std::size_t kMostEvents = 1'000'000;
/// The keys whose values are AsPath. Those of image parameters are too.
inline constexpr std::array<std::string_view, 6> kPathKeys{"base", "model", "brush", "clips", "heightmap", "image"};

inline constexpr Bounds kPlace{-1e4F, 1e4F};
inline constexpr Bounds kPlaceInMesh{-1e9F, 1e9F};  ///< A model may be in any units.
inline constexpr Bounds kAngle{-1e6F, 1e6F};
inline constexpr Bounds kScale{0.001F, 1000};
inline constexpr Bounds kMass{0.001F, 1e6F};
inline constexpr Bounds kIndex{0, 1e9F};
inline constexpr Bounds kRadius{0.001F, 50};
inline constexpr Bounds kPondSize{0.5F, 1000};
inline constexpr Bounds kPondDepth{0.05F, 1000};
inline constexpr Bounds kPourSize{0.01F, 1000};
inline constexpr Bounds kPourDepth{0, 100};
inline constexpr Bounds kSpringFlow{-1000, 1000};
inline constexpr Bounds kTerrainSize{1, 2e4F};
inline constexpr std::array<std::string_view, 6> kLandscapes{"none", "flat", "rolling", "valley", "dunes", "brook"};
inline constexpr std::array<std::string_view, 5> kCoverCommands{"grow", "melt", "set", "reset", "shed"};
/// In the order of Action's alternatives.
inline constexpr std::array<std::string_view, 22> kEventTypes{
    "stamp", "line", "clear",  "splash", "stir", "dust",   "cover", "set",  "steer",   "drag",  "look",
    "tour",  "put",  "remove", "track",  "heap", "shovel", "pack",  "pour", "springs", "water", "ice"};

void fields(Camera& camera, auto& field) {
  field("position", camera.position, kPlace);
  field("target", camera.target, kPlace);
  field("fov", camera.fov, Bounds{1, 170});
}

void fields(TourStop& stop, auto& field) {
  fields(stop.camera, field);
  field("seconds", stop.seconds, Bounds{0.1F, 3600});
}

void fields(WaterBody& body, auto& field) {
  field("centre", body.centre, kPlace);
  field("size", body.size, kPondSize);
  field("level", body.level, kPlace);
  field("depth", body.depth, kPondDepth);
  field("open", body.open);
  field("fill", body.fill);
}

void fields(Heightmap& terrain, auto& field) {
  field("heightmap", terrain.heightmap, AsPath{});
  field("size", terrain.size, kTerrainSize);
  field("height", terrain.height, kPlace);
}

void fields(Reference& reference, auto& field) {
  field("image", reference.image, AsPath{});
  field("offset", reference.offset, kPlace);
  field("zoom", reference.zoom, Bounds{0.02F, 500});
}

void fields(ObjectSpec& spec, auto& field) {
  field("name", spec.name);
  field("shape", spec.shape, AsName{});
  field("model", spec.model, AsPath{});
  field("size", spec.size, kPlace);
  field("scale", spec.scale, kScale);
  field("position", spec.position, kPlace);
  field("origin", spec.origin, kPlace);
  field("at", spec.at, kPlace);
  field("rotation", spec.rotation, kAngle);
  field("color", spec.color, AsColor{});
  field("path", spec.path, kPlace);
  field("speed", spec.speed, Bounds{0, 200});
  field("start", spec.start, Bounds{0, 1e6F});
  field("loop", spec.loop);
  field("smooth", spec.smooth);
  field("falls", spec.falls);
  field("character", spec.character);
  field("ground", spec.ground);
  field("fixed", spec.fixed);
  field("mass", spec.mass, kMass);
  field("animation", spec.animation);
  field("clips", spec.clips, AsPath{});
  field("hide", spec.hide);
  field("from", spec.from);
  field("to", spec.to);
  field("seed", spec.seed, kIndex);
  field("params", spec.params);
}

void fields(Stamp& stamp, auto& field) {
  field("at", stamp.at, kPlace);
  field("brush", stamp.brush, AsPath{});
  field("radius", stamp.radius, kRadius);
  field("strength", stamp.strength, Bounds{0, 1});
  field("angle", stamp.angle, kAngle);
}

void strokeFields(auto& stroke, auto& field, Bounds strength) {
  field("from", stroke.from, kPlace);
  field("to", stroke.to, kPlace);
  field("radius", stroke.radius, kRadius);
  field("strength", stroke.strength, strength);
}
void fields(Line& line, auto& field) { strokeFields(line, field, {-1, 1}); }
void fields(Stir& stir, auto& field) { strokeFields(stir, field, {0, 10}); }

void spotFields(auto& spot, auto& field, Bounds place, Bounds strength) {
  field("at", spot.at, place);
  field("radius", spot.radius, kRadius);
  field("strength", spot.strength, strength);
}
void fields(Splash& splash, auto& field) { spotFields(splash, field, kPlace, {0, 10}); }
void fields(Dust& dust, auto& field) {
  spotFields(dust, field, kPlaceInMesh, {-1, 1});
  field("object", dust.object, kIndex);
}

void fields(Cover& cover, auto& field) {
  field("command", cover.command, kCoverCommands);
  field("amount", cover.amount, Bounds{0, 1});
  field("object", cover.object, kIndex);
}

void fields(Steer& steer, auto& field) {
  field("object", steer.object, kIndex);
  field("velocity", steer.velocity, Bounds{-200, 200});
}

void fields(Drag& drag, auto& field) {
  field("object", drag.object, kIndex);
  field("point", drag.point, kPlace);
}

void fields(Put& put, auto& field) {
  field("object", put.object, kIndex);
  field("as", put.spec);
}

void fields(Track& track, auto& field) {
  field("of", track.spec);
  field("strength", track.strength, Bounds{0, 1});
  field("heading", track.heading, kAngle);
  field("poses", track.poses, kAngle);
}

void fields(Heap& heap, auto& field) {
  field("at", heap.at, kPlace);
  field("radius", heap.radius, kRadius);
  field("volume", heap.volume, Bounds{-1e6F, 1e6F});
}

void fields(Shovel& shovel, auto& field) {
  field("from", shovel.from, kPlace);
  field("to", shovel.to, kPlace);
  field("radius", shovel.radius, Bounds{kRadius.min, 5});
}

void fields(SavedPack& pack, auto& field) {
  field("pages", pack.pages, Bounds{-5e6F, 5e6F});
  field("drifts", pack.drifts, Bounds{-1e5F, 1e5F});
  field("centre", pack.centre, kPlace);
  field("melted", pack.melted, Bounds{-1e3F, 1e6F});
}

void fields(Pour& pour, auto& field) {
  field("at", pour.at, kPlace);
  field("size", pour.size, kPourSize);
  field("depth", pour.depth, kPourDepth);
}

void fields(Spring& spring, auto& field) {
  field("at", spring.at, kPlace);
  field("flow", spring.flow, kSpringFlow);
  field("radius", spring.radius, kRadius);
}

void fields(Springs& springs, auto& field) { field("springs", springs.springs); }

void fields(SavedWater& water, auto& field) {
  field("pages", water.pages, Bounds{-1e7F, 1e7F});
  field("gained", water.gained, Bounds{-1e12F, 1e12F});
}

void fields(SavedIce& ice, auto& field) {
  field("sheets", ice.sheets, Bounds{0, 1e4F});
  field("pages", ice.pages, Bounds{-1e7F, 1e7F});
  field("floes", ice.floes, Bounds{-1e6F, 1e6F});
  field("marks", ice.marks, Bounds{-1e6F, 1e6F});
}

void fields(Remove& remove, auto& field) { field("object", remove.object, kIndex); }
void fields(Look& look, auto& field) { fields(look.camera, field); }
void fields(Clear& /*clear*/, auto& /*field*/) {}
void fields(Tour& /*tour*/, auto& /*field*/) {}

void fields(Set& set, auto& field) {
  field("params", set.params);
  field("seconds", set.seconds, Bounds{0, 1e6F});
}

}  // namespace thaw::scene::file
