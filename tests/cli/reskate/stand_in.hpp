#pragma once

#include <string_view>

namespace fx2dio::testing {

/// Plays the game's part for main.luau, by ReSkate's manual, and prints what the plugin does. Its
/// arguments are the tick from which `prepare` succeeds and the number of free slots. The second
/// call of `create` is refused for the time being.
inline constexpr std::string_view reskate_stand_in = R"lua(
local ready_at, slots = tonumber(arg[1]), tonumber(arg[2])
local tick, prepared_at, ready, calls, refused_at, on_tick = 0, nil, false, 0, nil, nil

local Vector = {}
vector = {create = function(x, y, z) return setmetatable({x = x, y = y, z = z}, Vector) end}
Vector.__add = function(a, b) return vector.create(a.x + b.x, a.y + b.y, a.z + b.z) end

local function within(value, low, high) assert(value >= low and value <= high, value) end
local function each_within(v, low, high)
  assert(getmetatable(v) == Vector, "not a vector")
  within(v.x, low, high); within(v.y, low, high); within(v.z, low, high)
end
local function count_fields(t)
  local count = 0
  for _ in pairs(t) do count = count + 1 end
  return count
end

local function check(body)
  assert(count_fields(body) == 5, "a field is not listed")
  within(body.mass, 1, 1000)
  each_within(body.inertia, 0.01, 10000)
  each_within(body.position, -1e5, 1e5)
  local q = body.rotation
  within(q[1] ^ 2 + q[2] ^ 2 + q[3] ^ 2 + q[4] ^ 2, 1 - 1e-6, 1 + 1e-6)
  within(#body.capsules, 1, 8)
  for _, capsule in ipairs(body.capsules) do
    assert(count_fields(capsule) == 3, "a field is not listed")
    each_within(capsule.a, -10, 10); each_within(capsule.b, -10, 10)
    within(capsule.radius, 0.01, 2)
  end
end

local physics = {}
function physics.prepare(...)
  assert(select("#", ...) == 0 and prepared_at ~= tick, "prepare takes nothing, once a tick")
  prepared_at, ready = tick, tick >= ready_at
  if ready then return true end
  return false, "native body producer setup pending; call prepare again explicitly"
end
function physics.create(body)
  assert(ready and refused_at ~= tick, "create comes after prepare, and retries on a later tick")
  assert(slots >= 0, "this refusal is not to be tried again")
  check(body)
  calls = calls + 1
  if calls == 2 then
    refused_at = tick
    return nil, "body_preallocation_unavailable"
  end
  slots = slots - 1
  if slots < 0 then return nil, "the eight retained body slots are exhausted" end
  print(("made %.3g kg at %.3g, %.3g"):format(body.mass, body.position.x, body.position.y))
  return {}
end

reskate = {
  world = {physics = physics},
  on = function(event, handler) assert(event == "tick"); on_tick = handler end,
  log = function(text) print(text) end,
}
dofile("main.luau")
for now = 1, 20 do
  tick = now
  on_tick()
end
)lua";

}  // namespace fx2dio::testing
