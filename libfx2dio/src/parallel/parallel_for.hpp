#pragma once

#include <cstddef>
#include <functional>

namespace fx2dio {

/// Calls `work` once with each index below `count`, starting them in order, on as many cores as are
/// free. Loops may nest: together they never use more threads than the machine has cores, or than
/// the environment variable FX2DIO_THREADS allows. If calls throw, the one with the lowest index is
/// rethrown once all have ended.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace fx2dio
