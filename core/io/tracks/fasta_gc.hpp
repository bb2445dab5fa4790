#pragma once

#include <filesystem>

#include "genome/annotation.hpp"

namespace hiclens {

/// The share of G and C among the known bases of each 10 kb.
[[nodiscard]] AnnotationPtr read_gc_content(const std::filesystem::path& file, const Job& job);

}  // namespace hiclens
