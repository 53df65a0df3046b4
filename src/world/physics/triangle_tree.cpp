#include "world/physics/triangle_tree.hpp"

#include <BulletCollision/CollisionShapes/btShapeHull.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>

#include <algorithm>
#include <cstring>

namespace thaw::physics {
namespace {

constexpr std::size_t kMostTrianglesInLeaf = 1024;
constexpr std::size_t kMostHullCandidates = 20'000;

}  // namespace

struct TriangleTree::Node {
  std::span<Triangle> triangles;
  Box bounds;
  std::array<std::unique_ptr<Node>, 2> halves;
  int axis = 0;  ///< The first half lies lower along it.
  std::unique_ptr<btTriangleIndexVertexArray> arrays;
  std::unique_ptr<btBvhTriangleMeshShape> shape;
};

TriangleTree::TriangleTree(std::shared_ptr<const Mesh> mesh) : mesh_(std::move(mesh)) {}
TriangleTree::~TriangleTree() = default;

TriangleTree::Node& TriangleTree::root() {
  if (!root_) {
    triangles_.resize(mesh_->indices.size() / 3);
    std::memcpy(triangles_.data(), mesh_->indices.data(), triangles_.size() * sizeof(Triangle));
    root_ = nodeOf(triangles_);
  }
  return *root_;
}

std::unique_ptr<TriangleTree::Node> TriangleTree::nodeOf(std::span<Triangle> triangles) const {
  Box bounds;
  for (const Triangle& triangle : triangles) {
    for (const std::uint32_t corner : triangle) bounds.add(mesh_->vertices[corner].position);
  }
  return std::make_unique<Node>(Node{triangles, bounds});
}

void TriangleTree::open(Node& node) const {
  if (node.shape || node.halves[0]) return;
  const std::vector<Vertex>& vertices = mesh_->vertices;
  if (node.triangles.size() > kMostTrianglesInLeaf) {
    node.axis = toBullet(node.bounds.size()).maxAxis();
    const std::size_t half = node.triangles.size() / 2;
    std::ranges::nth_element(node.triangles, node.triangles.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [&](const Triangle& triangle) { return vertices[triangle[0]].position[node.axis]; });
    node.halves = {nodeOf(node.triangles.first(half)), nodeOf(node.triangles.subspan(half))};
    return;
  }
  btIndexedMesh piece;
  piece.m_numTriangles = static_cast<int>(node.triangles.size());
  piece.m_triangleIndexBase = reinterpret_cast<const unsigned char*>(node.triangles.data());
  piece.m_triangleIndexStride = sizeof(Triangle);
  piece.m_numVertices = static_cast<int>(vertices.size());
  piece.m_vertexBase = reinterpret_cast<const unsigned char*>(&vertices.front().position);
  piece.m_vertexStride = sizeof(Vertex);
  piece.m_vertexType = PHY_FLOAT;
  node.arrays = std::make_unique<btTriangleIndexVertexArray>();
  node.arrays->addIndexedMesh(piece);
  node.arrays->setPremadeAabb(toBullet(node.bounds.min), toBullet(node.bounds.max));
  node.shape = std::make_unique<btBvhTriangleMeshShape>(node.arrays.get(), /*useQuantizedAabbCompression=*/false);
}

void TriangleTree::cast(btTriangleRaycastCallback& ray) {
  if (!mesh_->indices.empty()) cast(root(), ray);
}

void TriangleTree::cast(Node& node, btTriangleRaycastCallback& ray) const {
  btScalar entry = ray.m_hitFraction;
  btVector3 normal;
  if (!btRayAabb(ray.m_from, ray.m_to, toBullet(node.bounds.min), toBullet(node.bounds.max), entry, normal)) return;
  open(node);
  if (node.shape) return node.shape->performRaycast(&ray, ray.m_from, ray.m_to);
  // A hit in the nearer half often saves opening the other.
  const std::size_t nearer = ray.m_from[node.axis] <= ray.m_to[node.axis] ? 0 : 1;
  cast(*node.halves[nearer], ray);
  cast(*node.halves[1 - nearer], ray);
}

void TriangleTree::overlap(const Box& box, btTriangleCallback& callback) {
  if (!mesh_->indices.empty()) overlap(root(), box, callback);
}

void TriangleTree::overlap(Node& node, const Box& box, btTriangleCallback& callback) const {
  if (!thaw::overlap(node.bounds, box)) return;
  open(node);
  if (node.shape) return node.shape->processAllTriangles(&callback, toBullet(box.min), toBullet(box.max));
  for (const auto& half : node.halves) overlap(*half, box, callback);
}

const std::vector<vec3>& TriangleTree::hull() {
  if (!hull_.empty()) return hull_;
  // The points are fitted to a cube, so that the directions are spread evenly over a long or a flat mesh too.
  const vec3 centre = mesh_->bounds.centre();
  const vec3 size = glm::max(mesh_->bounds.size(), 1e-12F);
  btConvexHullShape cloud;
  cloud.setMargin(0);
  const std::size_t stride = mesh_->indices.size() / kMostHullCandidates + 1;
  for (std::size_t i = 0; i < mesh_->indices.size(); i += stride)
    cloud.addPoint(toBullet((mesh_->vertices[mesh_->indices[i]].position - centre) / size), false);
  btShapeHull outermost(&cloud);
  outermost.buildHull(0, /*highres=*/1);
  for (int i = 0; i < outermost.numVertices(); ++i)
    hull_.push_back(centre + size * fromBullet(outermost.getVertexPointer()[i]));
  if (hull_.empty()) hull_.push_back(centre);
  return hull_;
}

}  // namespace thaw::physics
