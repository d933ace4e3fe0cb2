#include <gtest/gtest.h>

#include <atomic>
#include <cstdlib>
#include <future>

#include "solver/simulation.hpp"
#include "support/solver_scenes.hpp"

namespace {

std::atomic<std::size_t> allocations;

}  // namespace

// Every container of ordinary alignment allocates through these.
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
  ++allocations;
  return std::malloc(size);
}
[[gnu::noinline]] void* operator new(std::size_t size) {
  void* memory = operator new(size, std::nothrow);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

namespace fx2dio::testing {
namespace {

/// A tumbling heap, in which any difference grows, with a driven chain beating on it.
Scene heap_scene(Method method) {
  Scene scene = pile_scene(method, 150);
  for (int body = 3; body < std::ssize(scene.bodies); ++body) {
    Collider& collider = scene.bodies[body].colliders[0];
    scene.bodies[body].mass = {1, {}, 0.125};
    collider.surface.restitution = 0.25;
    if (body % 3 == 0)
      collider.shape = Polygon{{{-0.4, -0.3}, {0.4, -0.3}, {0.3, 0.3}, {-0.2, 0.4}}};
    if (body % 7 == 0) collider.shape = Capsule{{-0.2, 0}, {0.2, 0}, 0.25};
  }
  for (int body = 140; body < 150; ++body) {
    const Vec2 hinge = scene.bodies[body].pose.position + Vec2{0.5, 0};
    add_joint(scene, Revolute{.limit = {true, -1, 1}, .motor = {true, 1, 5}}, body, body + 1, hinge,
              hinge);
  }
  return scene;
}

std::uint64_t fingerprint(const Scene& scene, const solver::InstructionSet& instructions) {
  solver::Simulation simulation(scene, instructions);
  const auto stepper = solver::make_stepper(simulation);
  for (int step = 0; step < 90; ++step) stepper->step();
  std::uint64_t hash = 0;
  for (const int body : simulation.bodies.movers) {
    const solver::Vec position = simulation.bodies.frames[body].position;
    for (const float value : {position.x, position.y, simulation.bodies.angles[body]})
      hash = hash * 1'000'003 + std::bit_cast<std::uint32_t>(value + 0.0F);
  }
  return hash;
}

// The numbers mean nothing in themselves. They hold every compiler and processor to one result,
// and change whenever the solver's arithmetic does.
TEST(Determinism, EveryInstructionSetCompilerAndThreadGivesTheSameBits) {
  for (const auto& [method, expected] :
       {std::pair<Method, std::uint64_t>{Method::impulse, 17881374157108523802U},
        {Method::xpbd, 18091246551021267821U}}) {
    const Scene scene = heap_scene(method);
    std::vector<std::future<std::uint64_t>> runs;
    for (const solver::InstructionSet& set : solver::instruction_sets())
      runs.push_back(std::async(std::launch::async, fingerprint, std::cref(scene), set));
    for (std::size_t run = 0; run < runs.size(); ++run)
      EXPECT_EQ(runs[run].get(), expected) << solver::instruction_sets()[run].name;
  }
}

TEST(Determinism, ASteadyStepAllocatesNothing) {
  for (const Method method : {Method::impulse, Method::xpbd}) {
    for (Scene scene : {pyramid_scene(method, 10), chains_scene(method, 2)}) {
      scene.rules.allow_sleep = false;
      const std::size_t at_first = allocations;
      World world(scene);
      run_for(world, 120);
      const std::size_t when_steady = allocations;
      run_for(world, 120);
      EXPECT_GT(when_steady, at_first);
      EXPECT_EQ(allocations, when_steady);
    }
  }
}

TEST(Determinism, OurSineAndCosineAreRightToFloat32) {
  for (int index = -2000; index <= 2000; ++index) {
    const float angle = 0.37F * index;
    EXPECT_NEAR(solver::turn_of(angle).x, std::cos(double{angle}), 4e-8);
    EXPECT_NEAR(solver::turn_of(angle).y, std::sin(double{angle}), 4e-8);
  }
}

}  // namespace
}  // namespace fx2dio::testing
