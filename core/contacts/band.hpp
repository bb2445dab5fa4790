#pragma once

#include <span>
#include <vector>

#include "contacts/contact_map.hpp"

namespace hiclens {

/// A dense strip along the diagonal, by position and distance: entry (row, distance) is the
/// pixel (row, row + distance). Negative distances lie below the diagonal.
class Band {
 public:
  Band(BinRange rows, BinRange distances)
      : rows_(rows),
        distances_(distances),
        values_(static_cast<std::size_t>(rows.size()) * distances.size()) {}

  [[nodiscard]] BinRange rows() const { return rows_; }
  [[nodiscard]] BinRange distances() const { return distances_; }
  [[nodiscard]] float& at(Bin row, BinCount distance) { return values_[index(row, distance)]; }
  [[nodiscard]] const float& at(Bin row, BinCount distance) const { return values_[index(row, distance)]; }
  [[nodiscard]] std::span<float> values() { return values_; }
  [[nodiscard]] std::span<const float> values() const { return values_; }
  /// Renumbers its rows.
  void move_by(Bin rows) { rows_ = rows_.shifted(rows); }
  [[nodiscard]] std::size_t bytes() const { return values_.size() * sizeof(float); }

 private:
  [[nodiscard]] std::size_t index(Bin row, BinCount distance) const {
    return (static_cast<std::size_t>(row - rows_.begin) * distances_.size()) + (distance - distances_.begin);
  }

  BinRange rows_;
  BinRange distances_;
  std::vector<float> values_;
};

/// The off-diagonal contacts inside `chromosome`, mirrored below the diagonal, zero elsewhere.
[[nodiscard]] Band read_band(const ContactMap& map, BinRange chromosome, BinRange rows, BinRange distances,
                             const Job& job);

/// Adds the same, times `weight`, to a band.
void add_to_band(const ContactMap& map, BinRange chromosome, float weight, Band& band, const Job& job);

/// Weights for the offsets from -radius to radius, 1 at the centre.
[[nodiscard]] std::vector<float> gaussian_kernel(double sigma, Bin radius);

/// The map convolved with `kernel` along its rows and its columns. `band` must hold one radius of
/// rows and two of distances on either side of what is asked for.
[[nodiscard]] Band blurred(const Band& band, std::span<const float> kernel, BinRange rows,
                           BinRange distances);

}  // namespace hiclens
