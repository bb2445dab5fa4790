#pragma once

#include <map>

#include "genome/annotation.hpp"

namespace hiclens {

/// What a text track holds, by chromosome, in any order.
struct AnnotationRows {
  std::map<std::string, std::vector<Feature>, std::less<>> features;
  std::map<std::string, std::vector<SignalPiece>, std::less<>> signal;
  /// What was left out, in words.
  std::string left_out;
  bool is_sequence_gc = false;
};

/// `rows` must name at least one chromosome.
[[nodiscard]] AnnotationPtr stored_annotation(Annotation::Kind kind, std::string summary,
                                              AnnotationRows rows);

}  // namespace hiclens
