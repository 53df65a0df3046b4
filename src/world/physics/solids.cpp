#include "world/physics/solids.hpp"

#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>
#include <unordered_map>

#include "world/physics/collider.hpp"

namespace thaw::physics {
namespace {

/// An upright cylinder that fills a cube of side 1 about the origin.
std::shared_ptr<const Mesh> unitCylinder() {
  constexpr std::uint32_t kSides = 12;
  Mesh mesh;
  for (std::uint32_t side = 0; side < kSides; ++side) {
    const vec2 rim = headingVector(2 * kPi * static_cast<float>(side) / kSides) / 2.0F;
    for (const float y : {-0.5F, 0.5F}) mesh.vertices.push_back({.position = atHeight(rim, y)});
    const std::uint32_t here = 2 * side;
    const std::uint32_t next = 2 * ((side + 1) % kSides);
    mesh.indices.insert(mesh.indices.end(), {here, next, next + 1, here, next + 1, here + 1});
    if (here != 0 && next != 0) mesh.indices.insert(mesh.indices.end(), {1, here + 1, next + 1, 0, next, here});
  }
  mesh.bounds = {vec3(-0.5F), vec3(0.5F)};
  return std::make_shared<const Mesh>(std::move(mesh));
}

btDbvtVolume volumeOf(const Box& box) { return btDbvtVolume::FromMM(toBullet(box.min), toBullet(box.max)); }

struct NearestTriangle : btTriangleRaycastCallback {
  NearestTriangle(const btVector3& from, const btVector3& to)
      : btTriangleRaycastCallback(from, to, kF_KeepUnflippedNormal) {}
  btScalar reportHit(const btVector3& hitNormal, btScalar fraction, int /*part*/, int /*index*/) override {
    normal = fromBullet(hitNormal);
    return fraction;
  }
  std::optional<vec3> normal;
};

/// Gathers the solids at the leaves that a search of the broadphase reaches.
struct Leaves : btDbvt::ICollide {
  using btDbvt::ICollide::Process;
  void Process(const btDbvtNode* leaf) override { found.push_back(static_cast<const Solid*>(leaf->data)); }
  std::vector<const Solid*> inOrderOfId() {
    std::ranges::sort(found, {}, &Solid::id);
    return std::move(found);
  }
  std::vector<const Solid*> found;
};

}  // namespace

struct Solids::Parts {
  struct Entry {
    Solid solid;
    std::shared_ptr<TriangleTree> tree;
    btDbvtNode* leaf = nullptr;
  };

  std::unordered_map<std::uint32_t, Entry> entries;
  std::unordered_map<const Mesh*, std::weak_ptr<TriangleTree>> trees;
  TriangleTree cylinder{unitCylinder()};
  btDbvt broadphase;
  int firmCount = 0;

  Collider colliderOf(const Solid& solid, const std::optional<Box>& core) {
    if (!core) return {*entries.at(solid.id).tree, solid.transform};
    const vec3 size = glm::max(core->size(), 1e-3F * glm::length(core->size()));
    return {cylinder, glm::scale(glm::translate(solid.transform, core->centre()), size)};
  }

  /// `coreOf` gives the box of the cylinder that stands for a solid, if one does.
  std::optional<RayHit> cast(vec3 from, vec3 to, const Filter& filter, auto coreOf) {
    if (from == to) return {};
    Leaves leaves;
    btDbvt::rayTest(broadphase.m_root, toBullet(from), toBullet(to), leaves);
    std::optional<RayHit> hit;
    btScalar nearest = 1;
    for (const Solid* solid : leaves.inOrderOfId()) {
      if (!filter(*solid) || !isInvertible(solid->transform)) continue;
      const Collider collider = colliderOf(*solid, coreOf(*solid));
      const btMatrix3x3 toMesh = toBullet(mat3(collider.toWorld)).inverse();
      const btVector3 origin = toBullet(vec3(collider.toWorld[3]));
      NearestTriangle ray(toMesh * (toBullet(from) - origin), toMesh * (toBullet(to) - origin));
      ray.m_hitFraction = nearest;
      collider.tree.cast(ray);
      if (!ray.normal) continue;
      nearest = ray.m_hitFraction;
      hit = {solid, fromBullet(toBullet(from).lerp(toBullet(to), nearest)),
             fromBullet((toBullet(*ray.normal) * toMesh).normalized())};
    }
    return hit;
  }
};

Solids::Solids() : parts_(std::make_unique<Parts>()) {}
Solids::~Solids() = default;

void Solids::put(Solid solid) {
  Parts::Entry& entry = parts_->entries[solid.id];
  if (entry.solid.mesh != solid.mesh) {
    std::weak_ptr<TriangleTree>& shared = parts_->trees[solid.mesh.get()];
    entry.tree = shared.lock();
    if (!entry.tree) shared = entry.tree = std::make_shared<TriangleTree>(solid.mesh);
  }
  parts_->firmCount += static_cast<int>(solid.isFirm()) - static_cast<int>(entry.solid.isFirm());
  entry.solid = std::move(solid);
  if (entry.leaf != nullptr) return move(entry.solid.id, entry.solid.transform);
  entry.leaf = parts_->broadphase.insert(volumeOf(entry.solid.bounds()), &entry.solid);
  // Objects that come in rows would otherwise make the tree a list.
  parts_->broadphase.optimizeIncremental(1);
}

void Solids::move(std::uint32_t id, const mat4& transform) {
  Parts::Entry& entry = parts_->entries.at(id);
  entry.solid.transform = transform;
  btDbvtVolume volume = volumeOf(entry.solid.bounds());
  if (NotEqual(volume, entry.leaf->volume)) parts_->broadphase.update(entry.leaf, volume);
}

void Solids::remove(std::uint32_t id) {
  const auto entry = parts_->entries.find(id);
  if (entry == parts_->entries.end()) return;
  parts_->firmCount -= static_cast<int>(entry->second.solid.isFirm());
  parts_->broadphase.remove(entry->second.leaf);
  parts_->entries.erase(entry);
}

const Solid* Solids::find(std::uint32_t id) const {
  const auto entry = parts_->entries.find(id);
  return entry == parts_->entries.end() ? nullptr : &entry->second.solid;
}

bool Solids::anyIsFirm() const { return parts_->firmCount > 0; }

std::vector<const Solid*> Solids::within(const Box& box) const {
  Leaves leaves;
  parts_->broadphase.collideTV(parts_->broadphase.m_root, volumeOf(box), leaves);
  return leaves.inOrderOfId();
}

std::optional<RayHit> Solids::cast(vec3 from, vec3 to, const Filter& filter) const {
  return parts_->cast(
      from, to, [&](const Solid& solid) { return !solid.passable && filter(solid); },
      [](const Solid& solid) { return solid.core; });
}

std::optional<RayHit> Solids::pick(vec3 from, vec3 to, const Filter& filter) const {
  return parts_->cast(from, to, filter, [](const Solid& solid) {
    const bool isPosed = !solid.mesh->skin.empty() && solid.role != Role::Ground;
    return isPosed ? std::optional(solid.mesh->bounds) : std::nullopt;
  });
}

std::vector<Overlap> Solids::overlaps(const Capsule& capsule, const Filter& filter) const {
  const Box box{capsule.low - capsule.radius, capsule.low + vec3(0, capsule.length, 0) + capsule.radius};
  const btCapsuleShape shape(capsule.radius, capsule.length);
  btGjkPairDetector::ClosestPointInput poses;
  poses.m_transformA = btTransform(btMatrix3x3::getIdentity(), toBullet(box.centre()));
  poses.m_transformB.setIdentity();
  btVoronoiSimplexSolver simplex;
  btGjkEpaPenetrationDepthSolver penetration;

  std::vector<Overlap> found;
  for (const Solid* solid : within(box)) {
    if (solid->passable || !filter(*solid)) continue;
    forEachTriangle(colliderOf(*solid), box, [&](const btVector3* corners) {
      btTriangleShape triangle(corners[0], corners[1], corners[2]);
      triangle.setMargin(0);
      btPointCollector closest;
      btGjkPairDetector(&shape, &triangle, &simplex, &penetration).getClosestPoints(poses, closest, nullptr);
      if (!closest.m_hasResult || !(closest.m_distance < 0)) return;
      found.push_back({solid, fromBullet(closest.m_pointInWorld), fromBullet(closest.m_normalOnBInWorld),
                       static_cast<float>(-closest.m_distance)});
    });
  }
  return found;
}

Solids::Collider Solids::colliderOf(const Solid& solid) const { return parts_->colliderOf(solid, solid.core); }

}  // namespace thaw::physics
