#pragma once

#include "tasks/boundaries.hpp"
#include "tasks/map_content.hpp"

namespace hiclens {

/// A source as it is stored: raw counts, or a prediction with the method that made it.
/// `model_file` is needed only if that method used a model other than the shipped one.
[[nodiscard]] InsulationSubject stored_subject(const ContactSource& source, Bp resolution,
                                               const std::filesystem::path& model_file, Hardware hardware,
                                               const Job& job);

[[nodiscard]] InsulationSubject enhanced_subject(const std::shared_ptr<const EnhancedMap>& map,
                                                 std::shared_ptr<const Enhancer> enhancer);

/// Writes a table with cooltools' columns and the raw contacts in each diamond, for the bins of
/// `region` (all if empty). Scores are always those of whole chromosomes. Returns the boundaries' number.
std::size_t write_insulation(const std::filesystem::path& file, const InsulationSubject& subject, Bp window,
                             const std::string& region, const BoundaryRule& rule, const Job& job);

}  // namespace hiclens
