#include "methods/neural/lens_input.hpp"

#include <cmath>

#include "methods/neural/lens_model.hpp"

// Offsets and divisors only bring each feature to about -1 … 1. Changing one needs a new model.

namespace hiclens::lens {
namespace {

/// Where the features of a window's pixel start; `row` and `at` count from the window's corner.
float* features_of(Input& input, Bin row, Bin at) {
  const std::size_t square =
      (static_cast<std::size_t>(row / 2) * (input.counts.distances().size() / 2)) + (at / 2);
  return &input.pixels[((square * 4) + (row % 2 == 0 ? 0 : 2) + (at % 2)) * pixel_features];
}

void add_shared_partners(Input& input, const CellProfile& cell, int chromosome) {
  if (cell.partners.empty()) return;
  const BinRange rows = input.counts.rows();
  const BinRange distances = input.counts.distances();
  // Nearly all counts are small, and there can be millions.
  static const auto logs = [] {
    std::array<float, 64> table{};
    for (int count = 0; float& value : table) value = std::log1p(static_cast<float>(count++));
    return table;
  }();
  for (int feature = count_features; const PartnerScale scale : partner_scales) {
    const Band shared = cell.partners.shared(cell.map->bins().of(chromosome), rows, distances, scale);
    for (Bin row = 0; row < rows.size(); ++row) {
      const float* counts = &shared.at(rows.begin + row, distances.begin);
      for (Bin at = 0; at < distances.size(); ++at) {
        if (counts[at] == 0) continue;
        features_of(input, row, at)[feature] =
            logs[std::min(static_cast<std::size_t>(counts[at]), logs.size() - 1)];
      }
    }
    ++feature;
  }
}

void add_pixels(Input& input, const CellProfile& cell, int chromosome) {
  const BinRange rows = input.counts.rows();
  const BinRange distances = input.counts.distances();
  const std::vector<float>& expected = cell.chromosomes[chromosome].expected;
  const std::vector<float> row_mask = usable_mask(cell, chromosome, rows);
  const std::vector<float> column_mask =
      usable_mask(cell, chromosome, rows.widened(-distances.begin, distances.end));
  const Bin width = distances.size();
  std::vector<float> when_empty(width);
  for (Bin at = 0; at < width; ++at) when_empty[at] = -std::log1p(expected[std::abs(distances.begin + at)]);

  input.pixels.resize(input.counts.values().size() * pixel_features);
  for (Bin row = 0; row < rows.size(); ++row) {
    if (row_mask[row] == 0) continue;
    const float* counts = &input.counts.at(rows.begin + row, distances.begin);
    for (Bin at = 0; at < width; ++at) {
      if (column_mask[row + at] == 0 || distances.begin + at == 0) continue;
      float* features = features_of(input, row, at);
      if (counts[at] > 0) {
        features[0] = std::log1p(counts[at]);
        features[1] = std::log1p(counts[at] / expected[std::abs(distances.begin + at)]) / 3;
      }
      features[2] = features[0] + when_empty[at];
      features[0] = std::min(features[0], 3.0F);
      features[3] = 1;
    }
  }
}

void add_tracks(Input& input, const CellProfile& cell, int chromosome, BinRange bins) {
  bins = bins.widened(track_context, track_context);
  const std::vector<float> mask = usable_mask(cell, chromosome, bins);
  for (Bin bin = bins.begin; bin < bins.end; ++bin) {
    if (mask[bin - bins.begin] == 0) {
      input.tracks.insert(input.tracks.end(), track_features, 0);
      continue;
    }
    for (int kind = 0; kind < coverage_kinds; ++kind) {
      const float ends = cell.coverage.at(kind)[bin];
      const float mean = cell.chromosomes[chromosome].mean_coverage.at(kind);
      input.tracks.push_back(std::min(std::log1p(ends) / 2, 2.0F));
      input.tracks.push_back(std::log((ends + 0.5F) / (mean + 0.5F)));
    }
    input.tracks.push_back(1);
  }
}

}  // namespace

std::vector<float> usable_mask(const CellProfile& cell, int chromosome, BinRange bins) {
  std::vector<float> mask(bins.size());
  const BinRange inside = bins.within(cell.map->bins().of(chromosome));
  for (Bin bin = inside.begin; bin < inside.end; ++bin) mask[bin - bins.begin] = cell.usable[bin];
  return mask;
}

Input make_input(const CellProfile& cell, int chromosome, BinRange rows, BinRange distances, const Job& job) {
  const Bins& bins = cell.map->bins();
  const ChromosomeProfile& profile = cell.chromosomes[chromosome];
  Input input{.counts = read_band(*cell.map, bins.of(chromosome), rows, distances, job)};
  add_pixels(input, cell, chromosome);
  add_shared_partners(input, cell, chromosome);
  add_tracks(input, cell, chromosome, rows);
  add_tracks(input, cell, chromosome, rows.widened(-distances.begin, distances.end));

  for (BinCount distance = distances.begin; distance < distances.end; ++distance) {
    input.log_expected.push_back(std::log(profile.expected[std::abs(distance)]));
    input.distances.push_back((input.log_expected.back() / 3) + 1);
    input.distances.push_back((std::log1p(static_cast<float>(std::abs(distance))) / 2) - 1);
    input.distances.push_back(static_cast<float>(std::clamp(distance, -1, 1)));
  }

  input.cell.assign(cell.clumping.begin(), cell.clumping.end());
  input.cell.push_back(cell.partners.empty() ? 1 : 0);
  // Outside the resolutions and depths of training, the nearest of them serves better than a guess.
  const double resolution = std::clamp(static_cast<double>(bins.resolution()), 1e4, 1e6);
  input.cell.push_back(static_cast<float>(std::log(resolution / 1e5) / 2));
  input.cell.push_back(static_cast<float>(std::log(std::clamp(cell.near_contacts, 10.0, 1e6) / 1e4) / 3));
  for (const float mean : profile.mean_coverage)
    input.cell.push_back(std::log(std::min(mean, 1e4F) + 0.01F) / 3);
  return input;
}

}  // namespace hiclens::lens
