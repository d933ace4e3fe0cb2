#include "common/exit_status.hpp"
