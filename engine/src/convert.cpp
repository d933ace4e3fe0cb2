#include "fx2dio/convert.hpp"
