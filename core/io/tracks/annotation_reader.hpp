#pragma once

#include <filesystem>

#include "genome/annotation.hpp"

namespace hiclens {

/// Reads BED, bedGraph, bigWig, GTF, GFF3 or BEDPE, told by content. A FASTA file gives its GC content.
[[nodiscard]] AnnotationPtr read_annotation(const std::filesystem::path& file, const Job& job);

/// Whether the file's ending is that of a track and not of contacts or labels.
[[nodiscard]] bool is_named_like_annotation(const std::filesystem::path& file);

}  // namespace hiclens
