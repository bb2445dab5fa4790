// Compiled once for each library, since reading these takes most of a small file's time.
#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <filesystem>
#include <format>
#include <functional>
#include <map>
#include <mutex>
#include <numeric>
#include <random>
#include <ranges>
#include <set>
#include <thread>

// Makes clang instantiate the formatting machinery here, and not again in every file that it lints.
inline std::string instantiate_format() { return std::format("{}", 1); }
