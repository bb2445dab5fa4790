#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "analysis/visibility.hpp"
#include "contacts/contact_map.hpp"

namespace hiclens {

/// What one cooler holds.
struct CoolerContent {
  std::string cell_name;
  MapPtr values;
  /// For a prediction, the counts that it was made from.
  MapPtr raw_counts;
  /// For a prediction or a pool: what gives the column of weights.
  VisibilityPtr visibility;
  /// Predicted values keep 10 mantissa bits (0.05%), which halves the file.
  bool rounded = false;
  /// JSON.
  std::string metadata;

  struct Rows {
    Pixels pixels;
    /// One for each pixel of a prediction; otherwise empty.
    std::vector<double> raw_counts;
  };
  /// Where a method predicts nothing at a contact, a pixel of zero keeps that contact's raw count.
  [[nodiscard]] Rows fetch(BinRange rows, const Job& job) const;
};

void write_cool(const std::filesystem::path& file, const CoolerContent& content, const Job& job);

/// `level(resolution)` is called once for each of `resolutions`, in order.
void write_mcool(const std::filesystem::path& file, const std::vector<Bp>& resolutions,
                 const std::function<CoolerContent(Bp)>& level, const Job& job);

/// Copies .cool files that `write_cool` wrote on the same bins into one .scool.
void assemble_scool(const std::filesystem::path& file, const std::vector<std::filesystem::path>& cells,
                    const std::string& metadata, const Job& job);

}  // namespace hiclens
