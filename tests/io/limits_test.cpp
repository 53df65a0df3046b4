#include <fmt/format.h>

#include <csignal>
#include <sstream>

#include "base/error.hpp"
#include "io/isolate.hpp"
#include "io/model/assimp/count.hpp"
#include "io/writers.hpp"
#include "support/catch.hpp"

using namespace thaw;
using test::binaryFbx;
using test::repeated;

TEST_CASE("Isolated work that crashes, spins or allocates without end gives a message", "[io]") {
  const io::IsolatedWork misbehave = [](io::Channel& channel, std::string_view how) {
    const io::Allowance allowance(5e7, how == "spin" ? 1 : 20);
    if (how == "fault") std::raise(SIGSEGV);
    if (how == "abort") std::abort();
    if (how == "throw") throw BadInput("its own words");
    while (how == "spin" && std::clock() >= 0) continue;
    std::vector<std::string> hoard;
    // The memory that earlier tests have freed is used first, and does not count.
    while (how == "allocate" && hoard.size() < 300) hoard.emplace_back(10'000'000, 'x');
    channel.checkpoint();
  };
  const auto outcome = [&](std::string_view how) {
    return test::messageOf<BadInput>(
        [&] { io::isolate(misbehave, how, [](io::Channel& channel) { channel.checkpoint(); }); });
  };
  CHECK(outcome("").empty());
  CHECK(outcome("throw") == "its own words");
  CHECK(test::mentions(outcome("fault"), "crashed"));
  CHECK(test::mentions(outcome("abort"), "crashed"));
  CHECK(test::mentions(outcome("spin"), "did not end"));
  CHECK(test::mentions(outcome("allocate"), "more memory"));
}

TEST_CASE("The limits on images and on triangles are read from the file, before it is decoded", "[io]") {
  const test::TempFolder folder;
  const auto refused = [&](const std::string& bytes) {
    return test::mentions(test::messageOf<BadInput>([&] { io::readModel(folder.write("a.fbx", bytes)); }),
                          "10 million");
  };
  CHECK(refused(binaryFbx(1000, 10'003)));
  const auto counted = [](const std::string& bytes) {
    std::istringstream file(bytes);
    return io::model::fbxTriangles(file, bytes.size());
  };
  CHECK(counted(binaryFbx(1000, 10'002)) == io::kMaxModelTriangles);
  const std::string corners = repeated("0,", io::kMaxModelTriangles);
  CHECK(refused("PolygonVertexIndex: *10000003 {\n a: " + corners + "0,0,-1\n}"));
  CHECK(counted(std::string(65530, ' ') + "PolygonVertexIndex: *7 {a: 0,1,-3,0,1,2,-4} Edges: *2 {a: 0,1}") == 3);
  CHECK(counted(binaryFbx(100, 1002, 101)) == 10'100'000);
  CHECK(counted(R"(Geometry: 7, "Geometry::a" {PolygonVertexIndex: *4 {a: 0,1,2,-4}} Geometry: 8, "Geometry::b" {
    PolygonVertexIndex: *3 {a: 0,1,-3}} C: "OO",7,1 C: "OO", 7,2 C: "OO",7,3 C: "OO",8,4)") == 7);

  // Polygons of 252 corners, between other values.
  for (const std::size_t faces : {40'000, 40'001}) {
    const std::string head = fmt::format(
        " 1.0\nelement vertex 2\nproperty float x\nelement face {}\nproperty uchar flags\n"
        "property list ushort uchar vertex_indices\nproperty list uchar float texcoord\nend_header\n",
        faces);
    const std::string corners252(252, '\1');
    for (const std::string& ply :
         {"ply\nformat ascii" + head + "0\n1\n" + repeated("9 252" + repeated(" 1", 252) + " 2 0 0\r\n", faces),
          "ply\nformat binary_big_endian" + head + "12345678" +
              repeated(std::string("9\0\xfc", 3) + corners252 + "\1wxyz", faces)}) {
      std::istringstream file(ply);
      CHECK(io::model::plyTriangles(file, ply.size()) == 250.0 * faces);
    }
  }
  test::GltfWriter strip;
  strip.primitive()["mode"] = 5;
  strip.json["accessors"][2]["count"] = io::kMaxModelTriangles + 3;
  CHECK(test::mentions(test::messageOf<BadInput>([&] { (void)strip.read(); }), "10 million"));

  const std::string png = test::pngOf({{1, 1}, 4, {1, 2, 3, 4}});
  for (const char* size : {"\0\0\x40\1\0\0\0\1", "\0\1\0\0\0\1\0\0", "\x7f\0\0\0\0\0\0\1"}) {
    CHECK(test::mentions(test::messageOf<BadInput>([&] { io::decodeImage(std::string(png).replace(16, 8, size, 8)); }),
                         "16384"));
  }
}
