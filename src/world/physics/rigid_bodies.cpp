#include "world/physics/rigid_bodies.hpp"

#include <algorithm>
#include <map>

#include "world/physics/collider.hpp"
#include "world/physics/shapes.hpp"

namespace thaw::physics {
namespace {

constexpr float kLongestSubstep = 1.0F / 120;
constexpr float kBallRestitution = 0.3F;
constexpr float kSlowestBounce = 1.5F;  ///< Metres a second.
constexpr float kTerminalSpeed = 50;
/// A body that moves and spins more slowly than this for two seconds falls asleep.
constexpr float kSleepSpeed = 0.04F;
constexpr float kSleepSpin = 0.25F;
/// Surfaces that are closer than this touch.
constexpr float kTouchingGap = 0.005F;

/// A body that a driven one has sunk this deep into, and that still goes slower than it, is jammed.
constexpr float kJamDepth = 0.03F;

/// One object of Bullet's world, with its shape.
struct Piece : btRigidBody {
  Piece(std::unique_ptr<btCollisionShape> ownShape, const btTransform& pose)
      : btRigidBody(0, nullptr, ownShape.get()), shape(std::move(ownShape)) {
    setCenterOfMassTransform(pose);
    // Bullet multiplies the coefficients of two surfaces, so with these the loose body's decide.
    setFriction(1);
    setRestitution(1);
  }
  explicit Piece(Surface::Triangles triangles)
      : Piece(std::make_unique<Surface>(std::move(triangles)), btTransform::getIdentity()) {}

  [[nodiscard]] Surface& surface() const { return static_cast<Surface&>(*shape); }

  std::unique_ptr<btCollisionShape> shape;
  const Piece* floorOf = nullptr;  ///< A floor meets this body alone.
  bool isDriven = false;           ///< It is put where its solid is in each substep, and meets only lighter bodies.
  btTransform drivenPose;
  btScalar drivenSpeed = 0;
  mutable std::optional<Box> jam;  ///< Where it has run into a body that cannot give way.
  mutable RigidBodies::Touches touches;
};

struct PairFilter : btOverlapFilterCallback {
  static bool admits(const Piece& piece, const Piece& other) {
    return (piece.floorOf == nullptr || piece.floorOf == &other) &&
           (!piece.isDriven || (!other.isDriven && other.getMass() > 0 && other.getMass() <= piece.getMass()));
  }
  bool needBroadphaseCollision(btBroadphaseProxy* first, btBroadphaseProxy* second) const override {
    const auto& a = *static_cast<const Piece*>(static_cast<const btCollisionObject*>(first->m_clientObject));
    const auto& b = *static_cast<const Piece*>(static_cast<const btCollisionObject*>(second->m_clientObject));
    return a.getMass() + b.getMass() > 0 && admits(a, b) && admits(b, a);
  }
};

/// A transform without its stretching and mirroring.
btTransform rigidPartOf(const mat4& transform) {
  const vec3 up = glm::normalize(vec3(transform[1]));
  const vec3 right = glm::normalize(glm::cross(up, vec3(transform[2])));
  return btTransform(toBullet(mat3(right, up, glm::cross(right, up))), toBullet(vec3(transform[3])));
}

/// Where a body may be within `seconds`.
Box reachOf(const Piece& body, float seconds) {
  constexpr float kRoom = 0.1F;
  btVector3 min;
  btVector3 max;
  body.getAabb(min, max);
  const vec3 room = glm::abs(fromBullet(body.getLinearVelocity())) * seconds + kRoom;
  return {fromBullet(min) - room, fromBullet(max) + room};
}

/// The pools that Bullet sets aside by default take megabytes. It allocates beyond these as it needs.
btDefaultCollisionConstructionInfo smallPools() {
  btDefaultCollisionConstructionInfo pools;
  pools.m_defaultMaxPersistentManifoldPoolSize = pools.m_defaultMaxCollisionAlgorithmPoolSize = 128;
  return pools;
}

}  // namespace

struct RigidBodies::Parts {
  struct Body {
    std::unique_ptr<Piece> piece;
    std::unique_ptr<Piece> floor;
    Floor floorHeight;
    float cell;  ///< Of the floor's grid.
    vec3 mark;   ///< A point of the floor near the body, by which to tell that the floor has sunk.
  };

  explicit Parts(const Solids& all) : solids(all) {
    // Otherwise a contact gains only one point a substep, and a box that lands flat is kicked by one of its corners.
    configuration.setConvexConvexMultipointIterations(/*numPerturbationIterations=*/4,
                                                      /*minimumPointsPerturbationThreshold=*/4);
    world.setGravity({0, -kGravity, 0});
    world.setForceUpdateAllAabbs(false);
    world.getSolverInfo().m_restitutionVelocityThreshold = kSlowestBounce;
    world.getPairCache()->setOverlapFilterCallback(&filter);
  }

  void cover(Piece& piece, const Box& bounds) {
    piece.surface().bounds = bounds;
    world.updateSingleAabb(&piece);
  }

  /// Brings a solid that is no body into Bullet's world. Only those that a body comes near ever cost anything.
  void meet(const Solid& solid) {
    if (solid.passable || bodies.contains(solid.id) || !isInvertible(solid.transform)) return;
    std::unique_ptr<Piece>& piece = obstacles[solid.id];
    if (!piece) {
      if (solid.role == Role::Driven) {
        const btTransform pose = rigidPartOf(solid.transform);
        piece = std::make_unique<Piece>(hullOf(solids.colliderOf(solid), pose), pose);
        // Nothing can resist a kinematic body, so one would squeeze a crate through a wall. This has a mass instead.
        piece->isDriven = true;
        piece->setMassProps(solid.mass, {0, 0, 0});
        piece->updateInertiaTensor();
        piece->setFlags(BT_DISABLE_WORLD_GRAVITY);
        piece->setActivationState(DISABLE_DEACTIVATION);
        piece->drivenPose = pose;
      } else {
        piece = std::make_unique<Piece>(trianglesOf(solids, solid.id));
      }
      world.addRigidBody(piece.get());
    }
    if (!piece->isDriven) cover(*piece, solid.bounds());
  }

  /// Sends the driven obstacles `share` of the way to where their solids are, in a substep of `seconds`.
  void drive(float share, float seconds) {
    for (const auto& [id, piece] : obstacles) {
      if (!piece->isDriven) continue;
      const btTransform from = piece->drivenPose;
      const btTransform to = rigidPartOf(solids.find(id)->transform);
      piece->drivenPose =
          btTransform(from.getRotation().slerp(to.getRotation(), share), from.getOrigin().lerp(to.getOrigin(), share));
      piece->setCenterOfMassTransform(from);
      piece->setLinearVelocity((piece->drivenPose.getOrigin() - from.getOrigin()) / seconds);
      piece->drivenSpeed = piece->getLinearVelocity().length();
      // What follows a path goes on regardless, so it passes through a jammed body rather than crush it.
      if (piece->jam && !overlap(*piece->jam, solids.find(id)->bounds())) piece->jam.reset();
      piece->setCollisionFlags(piece->jam ? btCollisionObject::CF_NO_CONTACT_RESPONSE : 0);
    }
  }

  /// A floor is only a sheet of triangles, so a body that has got under it is put back on top.
  static void keepAboveFloor(const Body& body) {
    btVector3& centre = body.piece->getWorldTransform().getOrigin();
    const float floor = body.floorHeight(xz(fromBullet(centre)));
    btVector3 velocity = body.piece->getLinearVelocity();
    if (centre.y() < floor - body.cell / 8) {
      centre.setY(floor + body.piece->getCcdMotionThreshold());
      velocity.setY(0);
    }
    if (velocity.length() > kTerminalSpeed) velocity *= kTerminalSpeed / velocity.length();
    body.piece->setLinearVelocity(velocity);
  }

  /// Bullet keeps a contact until the body moves, so one on ice that has broken would stay in the air.
  void followFloor(Body& body) {
    const vec2 at = xz(fromBullet(body.piece->getCenterOfMassPosition()));
    const float drop = body.mark.y - body.floorHeight(xz(body.mark));
    if (drop > kTouchingGap) world.getPairCache()->cleanProxyFromPairs(body.floor->getBroadphaseHandle(), &dispatcher);
    if (std::abs(drop) > kTouchingGap || glm::distance(at, xz(body.mark)) > body.cell / 4)
      body.mark = atHeight(at, body.floorHeight(at));
  }

  void noteTouches() {
    for (int i = 0; i < dispatcher.getNumManifolds(); ++i) {
      const btPersistentManifold& manifold = *dispatcher.getManifoldByIndexInternal(i);
      bool touching = false;
      btScalar depth = 0;
      for (int n = 0; n < manifold.getNumContacts(); ++n) {
        const btManifoldPoint& point = manifold.getContactPoint(n);
        touching |= point.getDistance() < kTouchingGap || point.getAppliedImpulse() > 0;
        depth = std::max(depth, -point.getDistance());
      }
      if (!touching) continue;
      const auto& a = static_cast<const Piece&>(*manifold.getBody0());
      const auto& b = static_cast<const Piece&>(*manifold.getBody1());
      a.touches = {a.touches.floor || b.floorOf == &a, true};
      b.touches = {b.touches.floor || a.floorOf == &b, true};
      const Piece& driven = a.isDriven ? a : b;
      const Piece& body = a.isDriven ? b : a;
      if (driven.isDriven && depth > kJamDepth && body.getLinearVelocity().length() < driven.drivenSpeed)
        driven.jam = reachOf(body, 0);
    }
  }

  const Solids& solids;
  // These outlive the world, which reads them as it is destroyed.
  std::map<std::uint32_t, Body> bodies;
  std::map<std::uint32_t, std::unique_ptr<Piece>> obstacles;
  PairFilter filter;
  btDefaultCollisionConfiguration configuration{smallPools()};
  btCollisionDispatcher dispatcher{&configuration};
  btDbvtBroadphase broadphase;
  btSequentialImpulseConstraintSolver solver;
  btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
};

RigidBodies::RigidBodies(const Solids& solids) : parts_(std::make_unique<Parts>(solids)) {}
RigidBodies::~RigidBodies() = default;

void RigidBodies::add(std::uint32_t id, const Motion& motion, std::optional<float> radius, Floor floor) {
  forget(id);
  const Solid& solid = *parts_->solids.find(id);
  const btTransform pose(toBullet(motion.orientation), toBullet(motion.centre));
  auto piece = std::make_unique<Piece>(
      radius ? std::make_unique<btSphereShape>(*radius) : hullOf(parts_->solids.colliderOf(solid), pose), pose);
  btVector3 inertia;
  piece->shape->calculateLocalInertia(solid.mass, inertia);
  piece->setMassProps(solid.mass, inertia);
  piece->updateInertiaTensor();
  piece->setLinearVelocity(toBullet(motion.velocity));
  piece->setAngularVelocity(toBullet(motion.spin));
  piece->setFriction(kFriction);
  piece->setRestitution(radius ? kBallRestitution : 0);
  piece->setSleepingThresholds(kSleepSpeed, kSleepSpin);

  // A body that would move past its own thickness in a substep is swept, so that it cannot pass through a thin wall.
  btVector3 min;
  btVector3 max;
  piece->shape->getAabb(btTransform::getIdentity(), min, max);
  const btVector3 size = max - min;
  const btScalar innerRadius = 0.4 * size[size.minAxis()];
  piece->setCcdMotionThreshold(innerRadius);
  piece->setCcdSweptSphereRadius(innerRadius / 2);

  // The ground is smooth within a metre or so, and each of the floor's triangles costs a test in each substep.
  constexpr float kFinestCell = 0.25F;
  const auto longest = static_cast<float>(size[size.maxAxis()]);
  const float cell = std::max({longest / 2, std::min(longest, 1.0F), kFinestCell});
  auto ground = std::make_unique<Piece>(trianglesOf(floor, cell));
  ground->floorOf = piece.get();
  parts_->world.addRigidBody(piece.get());
  parts_->world.addRigidBody(ground.get());
  const vec3 mark = atHeight(xz(motion.centre), floor(xz(motion.centre)));
  parts_->bodies[id] = {std::move(piece), std::move(ground), std::move(floor), cell, mark};
}

void RigidBodies::forget(std::uint32_t id) {
  if (const auto obstacle = parts_->obstacles.extract(id)) parts_->world.removeRigidBody(obstacle.mapped().get());
  if (const auto body = parts_->bodies.extract(id)) {
    parts_->world.removeRigidBody(body.mapped().piece.get());
    parts_->world.removeRigidBody(body.mapped().floor.get());
  }
}

void RigidBodies::wake(const Box& box) {
  for (const auto& [id, body] : parts_->bodies) {
    if (overlap(reachOf(*body.piece, 0), box)) body.piece->activate();
  }
}

void RigidBodies::step(float seconds, const std::function<void(float)>& applyForces) {
  bool anyIsAwake = false;
  for (auto& [id, body] : parts_->bodies) {
    if (!body.piece->isActive()) continue;
    parts_->followFloor(body);
    anyIsAwake = true;
    body.piece->touches = {};
    const Box reach = reachOf(*body.piece, seconds);
    parts_->cover(*body.floor, reach);
    for (const Solid* solid : parts_->solids.within(reach)) parts_->meet(*solid);
  }
  if (!anyIsAwake) {
    // The driven obstacles would otherwise leap to catch up when a body wakes.
    std::erase_if(parts_->obstacles, [&](const auto& entry) {
      if (entry.second->isDriven) parts_->world.removeRigidBody(entry.second.get());
      return entry.second->isDriven;
    });
    return;
  }
  const auto count = static_cast<int>(std::ceil(seconds / kLongestSubstep - 1e-3F));
  for (int left = count; left > 0; --left) {
    const float substep = seconds / static_cast<float>(count);
    applyForces(substep);
    parts_->drive(1 / static_cast<float>(left), substep);
    parts_->world.stepSimulation(substep, /*maxSubSteps=*/0);
    parts_->noteTouches();
    for (const auto& [id, body] : parts_->bodies) {
      if (body.piece->isActive()) Parts::keepAboveFloor(body);
    }
  }
}

void RigidBodies::accelerate(std::uint32_t id, vec3 velocity, vec3 spin) {
  Piece& piece = *parts_->bodies.at(id).piece;
  piece.setLinearVelocity(piece.getLinearVelocity() + toBullet(velocity));
  piece.setAngularVelocity(piece.getAngularVelocity() + toBullet(spin));
}

void RigidBodies::setFloorGrip(std::uint32_t id, float share) { parts_->bodies.at(id).floor->setFriction(share); }

void RigidBodies::strike(std::uint32_t id, vec3 impulse, vec3 point) {
  Piece& piece = *parts_->bodies.at(id).piece;
  piece.activate();
  piece.applyImpulse(toBullet(impulse), toBullet(point) - piece.getCenterOfMassPosition());
}

bool RigidBodies::has(std::uint32_t id) const { return parts_->bodies.contains(id); }
bool RigidBodies::isAwake(std::uint32_t id) const { return parts_->bodies.at(id).piece->isActive(); }
RigidBodies::Touches RigidBodies::touchesOf(std::uint32_t id) const { return parts_->bodies.at(id).piece->touches; }

Motion RigidBodies::motionOf(std::uint32_t id) const {
  const Piece& piece = *parts_->bodies.at(id).piece;
  return {fromBullet(piece.getCenterOfMassPosition()), fromBullet(piece.getWorldTransform().getBasis()),
          fromBullet(piece.getLinearVelocity()), fromBullet(piece.getAngularVelocity())};
}

}  // namespace thaw::physics
