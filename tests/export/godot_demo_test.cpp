// The pieces of the Godot export's main scene that can be checked with no Godot.
#include <regex>

#include "export/godot/demo/clips.hpp"
#include "support/catch.hpp"

using namespace thaw;
using namespace thaw::exporting::godot;

TEST_CASE("Bytes in a Godot resource are Base64, as in RFC 4648", "[export]") {
  CHECK(bytesText("") == R"(PackedByteArray(""))");
  CHECK(bytesText("foob") == R"(PackedByteArray("Zm9vYg=="))");
  CHECK(bytesText("fooba") == R"(PackedByteArray("Zm9vYmE="))");
  CHECK(bytesText("\xfb\xff\xfe") == R"(PackedByteArray("+//+"))");
}

TEST_CASE("A colour for Godot reads back as the same light, above white too", "[export]") {
  for (const float light : {0.0F, 0.002F, 0.2F, 1.0F, 3.5F})
    CHECK(std::abs(linearFromSrgb(godotColor(vec3(light))).g - light) < 1e-4F);
}

TEST_CASE("An exported stride puts each foot down once, half a stride apart", "[export]") {
  for (const float speed : {0.8F, 1.1F, 3.0F}) {
    const std::string clip = strideResource({}, speed);
    INFO(clip);
    std::smatch found;
    REQUIRE(std::regex_search(
        clip, found,
        std::regex(R"(length = (\S+)[^]*"times": PackedFloat32Array\((\S+), ([^,)]+)\).*true\].*false\])")));
    const float seconds = std::stof(found[1]);
    CHECK(std::abs(std::stof(found[3]) - std::stof(found[2]) - seconds / 2) < 0.02F);
  }
}
