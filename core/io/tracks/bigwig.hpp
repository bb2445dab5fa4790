#pragma once

#include <filesystem>

#include "genome/annotation.hpp"

namespace hiclens {

/// Values are read from disk for each region, from the zoom level that suits it.
[[nodiscard]] AnnotationPtr read_bigwig(const std::filesystem::path& file);

}  // namespace hiclens
