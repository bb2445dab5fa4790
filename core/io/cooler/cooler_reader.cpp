#include "io/cooler/cooler_reader.hpp"

#include <cmath>
#include <format>
#include <utility>

#include "io/cell_names.hpp"
#include "io/cooler/column_reader.hpp"
#include "io/cooler/cooler_map.hpp"
#include "io/declared_genome.hpp"
#include "io/provenance.hpp"

namespace hiclens {
namespace {

namespace fs = std::filesystem;
using HighFive::Group;

constexpr std::size_t most_chromosomes = 1'000'000;
constexpr std::size_t longest_name = 255;

bool has_group(const Group& group, const std::string& name) {
  return group.exist(name) && group.getLinkType(name) != HighFive::LinkType::External &&
         group.getObjectType(name) == HighFive::ObjectType::Group;
}

bool is_cooler(const Group& group) { return has_group(group, "pixels") && has_group(group, "chroms"); }

std::vector<Group> coolers_in(const Group& group) {
  std::vector<std::string> names = group.listObjectNames();
  std::ranges::sort(names, natural_less);
  std::vector<Group> coolers;
  for (const std::string& name : names) {
    if (has_group(group, name) && is_cooler(group.getGroup(name))) coolers.push_back(group.getGroup(name));
  }
  return coolers;
}

/// The group itself, the levels of an .mcool, or those of an old one, named 0, 1, 2 …
std::vector<Group> levels_of(const Group& group) {
  if (is_cooler(group)) return {group};
  if (has_group(group, "resolutions")) return coolers_in(group.getGroup("resolutions"));
  return has_group(group, "0") ? coolers_in(group) : std::vector<Group>();
}

std::vector<Chromosome> read_chromosomes(const fs::path& file, const Group& cooler) {
  const HighFive::DataSet names = cooler.getDataSet("chroms/name");
  const ColumnReader lengths(file, cooler, "chroms/length");
  if (names.getElementCount() != lengths.size() || lengths.size() > most_chromosomes ||
      names.getDataType().getSize() > longest_name) {
    refuse_damaged(file, "its list of chromosomes makes no sense");
  }
  const std::vector<std::int64_t> sizes = lengths.read_all<std::int64_t>({});
  std::vector<Chromosome> chromosomes;
  for (const std::string& name : names.read<std::vector<std::string>>()) {
    chromosomes.push_back({name.substr(0, name.find('\0')), sizes[chromosomes.size()]});
  }
  return chromosomes;
}

/// Some tools call equal bins variable, so the bins themselves decide.
Bp read_resolution(const fs::path& file, const Group& cooler, const GenomePtr& genome) {
  const ColumnReader starts(file, cooler, "bins/start");
  const auto fits = [&](Bp size) {
    return size > 0 && std::cmp_equal(Bins(genome, size).size(), starts.size());
  };
  if (const Bp stated = parse_bp(attribute_text(cooler, "bin-size")).value_or(0); fits(stated)) return stated;
  if (starts.size() <= max_bins) {
    const auto start = starts.read_all<std::int64_t>({});
    const auto second = std::ranges::find_if(start, [](Bp position) { return position > 0; });
    // With one bin a chromosome, none has a second.
    const Bp size = second != start.end() ? *second : genome->longest();
    if (fits(size)) {
      const Bins bins(genome, size);
      Bin bin = 0;
      if (std::ranges::all_of(start, [&](Bp position) { return position == bins.region_of(bin++).start; })) {
        return size;
      }
    }
  }
  refuse_file(file, "it has variable bins, which HiCLens does not read",
              "Bin the contacts at one fixed size");
}

bool has_visibility(const Group& cooler) {
  return cooler.exist("bins/weight") &&
         attribute_text(cooler.getDataSet("bins/weight"), "kind") == inverse_visibility;
}

void require_counts(const fs::path& file, const Group& cooler) {
  if (cooler.exist("pixels/count")) return;
  refuse_file(file, "it has no count column, only " + listed(cooler.getGroup("pixels").listObjectNames()),
              "Write it again with the contacts in a column called count");
}

/// `cooler zoomify` keeps the metadata of only the level that it started from.
std::optional<Prediction> prediction_at_any_level(const HighFive::File& open, const Group& cooler) {
  const bool is_level = cooler.getPath().starts_with("/resolutions/");
  for (const Group& level : is_level ? coolers_in(open.getGroup("resolutions")) : std::vector{cooler}) {
    if (auto prediction = prediction_of(attribute_text(level, "metadata"))) return prediction;
  }
  return std::nullopt;
}

/// The counts of another program's cooler, if they can be NaN. Maps leave such pixels out.
std::unique_ptr<ColumnReader> float_counts(const fs::path& file, const Group& cooler) {
  if (cooler.getDataSet("pixels/count").getDataType().getClass() != HighFive::DataTypeClass::Float ||
      attribute_text(cooler, "generated-by").starts_with("HiCLens")) {
    return nullptr;
  }
  return std::make_unique<ColumnReader>(file, cooler, "pixels/count");
}

void report_missing_values(const ColumnReader& counts, ImportReport& report, const Job& job) {
  // More would keep a bulk map from opening at once.
  constexpr std::size_t most_checked = 50'000'000;
  const std::size_t checked = std::min(counts.size(), most_checked);
  std::vector<double> values;
  for (std::size_t begin = 0; begin < checked; begin += values.size()) {
    values.resize(std::min<std::size_t>(checked - begin, 1 << 16));
    counts.read(begin, std::span(values), job);
    const auto missing = std::ranges::count_if(values, [](double value) { return !std::isfinite(value); });
    if (missing > 0) report.dropped["pixels without a value"] += static_cast<double>(missing);
  }
  if (checked < counts.size())
    report.notes.push_back("Pixels without a value were counted in the first " + format_count(checked));
}

[[noreturn]] void refuse_as_no_cooler(const fs::path& file, const Group& top) {
  if (has_group(top, "intervals") && has_group(top, "matrix")) {
    refuse_file(file, "it is in HiCExplorer's h5 format, which HiCLens does not read",
                "Convert it with “hicConvertFormat --inputFormat h5 --outputFormat cool”");
  }
  throw NotContacts(
      about_file(file, "this HDF5 file holds no cooler", "Open a .cool, .mcool or .scool file"));
}

struct Level {
  std::string group;
  bool has_raw_counts = false;
};

class CoolerSource final : public ContactSource {
 public:
  CoolerSource(SourceInfo info, std::map<Bp, Level> levels)
      : ContactSource(std::move(info)), levels_(std::move(levels)) {}

  [[nodiscard]] std::size_t bytes() const override { return 4096; }

  [[nodiscard]] std::vector<double> stored_weights(Bp resolution) const override {
    if (!levels_.contains(resolution)) return {};
    const Bins bins(info().genome, resolution);
    return with_hdf5_file(info().file, [&](const HighFive::File& open) {
      const Group cooler = open.getGroup(levels_.at(resolution).group);
      if (!cooler.exist("bins/weight")) return std::vector<double>();
      std::vector<double> weights(bins.size());
      ColumnReader(info().file, cooler, "bins/weight").read(0, std::span(weights), {});
      if (attribute_text(cooler.getDataSet("bins/weight"), "divisive_weights") == "1") {
        for (double& weight : weights) weight = 1 / weight;
      }
      return weights;
    });
  }

 private:
  [[nodiscard]] MapPtr read(Bp resolution, Values values, const Job& job) const override {
    const Level& level = levels_.at(resolution);
    const bool raw = values == Values::raw && level.has_raw_counts;
    return read_cooler_map(info().file, level.group, Bins(info().genome, resolution),
                           raw ? "raw_count" : "count", job);
  }

  std::map<Bp, Level> levels_;
};

}  // namespace

std::vector<CoolerCell> list_cooler_cells(const fs::path& file, const std::string& group) {
  return with_hdf5_file(file, [&](const HighFive::File& open) {
    const bool found = group == "/" || open.exist(group);
    const Group top = open.getGroup(found ? group : "/");
    const auto cell_of = [](const Group& cooler) {
      const std::string path = cooler.getPath();
      const std::string name = attribute_text(cooler, "cell-name");
      return CoolerCell{name.empty() ? path.substr(path.rfind('/') + 1) : name, path, true,
                        origin_of(attribute_text(cooler, "metadata"))};
    };
    std::vector<CoolerCell> cells;
    if (!levels_of(top).empty()) {
      // A cell whose name no file can have keeps it inside; a file that was renamed takes its new name.
      const std::string inner = attribute_text(top, "cell-name");
      const std::string name = file_stem_for(inner) == cell_name_of(file) ? inner : cell_name_of(file);
      const CoolerCell whole{.name = name,
                             .group = top.getPath(),
                             .origin = origin_of(attribute_text(levels_of(top).front(), "metadata"))};
      cells.push_back(top.getPath().starts_with("/cells/") ? cell_of(top) : whole);
    } else {
      std::ranges::transform(coolers_in(has_group(top, "cells") ? top.getGroup("cells") : top),
                             std::back_inserter(cells), cell_of);
    }
    if (cells.empty()) refuse_as_no_cooler(file, top);
    if (!found) {
      std::vector<std::string> present;
      for (const CoolerCell& cell : cells) {
        for (const Group& level : levels_of(open.getGroup(cell.group))) present.push_back(level.getPath());
      }
      refuse_file(file, std::format("it has no group {}", group), "Choose one of " + listed(present));
    }
    return cells;
  });
}

SourcePtr read_cooler(const fs::path& file, const CoolerCell& cell, const ImportOptions& options,
                      const Job& job) {
  job.check();
  SourceInfo info{.name = cell.name, .file = file, .format = "cool"};
  std::map<Bp, Level> levels;
  std::unique_ptr<ColumnReader> may_lack_values;
  with_hdf5_file(file, [&](const HighFive::File& open) {
    const std::vector<Group> coolers = levels_of(open.getGroup(cell.group));
    if (coolers.empty()) refuse_damaged(file, "it no longer holds " + cell.group);
    const Group& first = coolers.front();
    const std::string assembly =
        attribute_text(first, first.hasAttribute("assembly") ? "assembly" : "genome-assembly");
    info.genome = genome_of_file(file, assembly, read_chromosomes(file, first));
    const auto prediction = prediction_at_any_level(open, first);
    for (const Group& cooler : coolers) {
      require_counts(file, cooler);
      if (attribute_text(cooler, "format-version") == "255")
        refuse_damaged(file, "its writer never finished");

      const bool has_raw_counts = prediction && cooler.exist("pixels/raw_count");
      if (has_raw_counts) info.prediction = prediction;
      levels[read_resolution(file, cooler, info.genome)] = {cooler.getPath(), has_raw_counts};
    }
    if (!info.prediction) info.bare_prediction = prediction;
    may_lack_values = float_counts(file, first);
    info.metadata = attribute_text(first, "metadata");
    info.has_visibility = std::ranges::all_of(coolers, has_visibility);
    info.is_pool = info.has_visibility && !info.prediction;
    if (coolers.size() > 1) info.format = "mcool";
  });
  if (info.metadata.find(structural_zero_values) != std::string::npos && !options.takes_zeros) {
    throw NotContacts(about_file(file, "it holds the chances of structural zeros, not contacts",
                                 "Open the enhanced file, or read this one with cooler"));
  }
  check_declared_genome(file, *info.genome, options);
  if (may_lack_values) report_missing_values(*may_lack_values, info.report, job.quiet());
  if (cell.is_member) info.format = "scool";
  if (info.prediction) std::erase_if(levels, [](const auto& level) { return !level.second.has_raw_counts; });
  for (const auto& [resolution, level] : levels) info.resolutions.push_back(resolution);
  info.report.layout = info.format;
  return std::make_shared<CoolerSource>(std::move(info), std::move(levels));
}

}  // namespace hiclens
