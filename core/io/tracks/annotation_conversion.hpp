// From the tables that UCSC and Dip-C publish to the track files of an AssemblyAnnotation.
#pragma once

#include <filesystem>

#include "base/job.hpp"

namespace hiclens {

struct AnnotationSources {
  /// RefSeq transcripts, in the columns of UCSC's refGene.
  std::filesystem::path transcripts;
  /// These two may be empty. CpG density has a chromosome, the centre of a 20 kb bin and a value in each row.
  std::filesystem::path bands;
  std::filesystem::path cpg;
};

/// Writes the genes, the bands, and CpG density or else gene density into `folder`, which is made if need be.
/// Returns the number of genes.
std::size_t convert_annotation(const AnnotationSources& sources, const std::filesystem::path& folder,
                               const Job& job);

}  // namespace hiclens
