#include "jobs/batch/map_writer.hpp"

#include "base/files.hpp"
#include "contacts/derived_maps.hpp"
#include "io/cooler/cooler_reader.hpp"
#include "io/text/table_writer.hpp"

namespace hiclens {
namespace {

namespace fs = std::filesystem;

/// The base, then 2, 5, 10, 20, 50 … times it, until the genome fits one of HiGlass's tiles.
std::vector<Bp> zoom_levels(const Bins& bins) {
  constexpr Bp tile_bins = 256;
  Bp genome_length = 0;
  for (const Chromosome& chromosome : bins.genome().chromosomes()) genome_length += chromosome.length;
  std::vector<Bp> levels;
  for (Bp decade = bins.resolution();; decade *= 10) {
    for (const Bp step : {1, 2, 5}) {
      if (!levels.empty() &&
          (levels.back() * tile_bins >= genome_length || decade * step > max_chromosome_length)) {
        return levels;
      }
      levels.push_back(decade * step);
    }
  }
}

void write_levels(const fs::path& file, CoolerContent base, const Job& job) {
  const std::vector<Bp> levels = zoom_levels(base.values->bins());
  // A prediction is computed once, to a scratch file, and the levels are summed from that.
  std::optional<OutputFile> scratch;
  const double computed = base.raw_counts ? 0.5 : 0;
  if (base.raw_counts) {
    scratch.emplace(file);
    try {
      CoolerContent unweighted = base;
      unweighted.visibility.reset();
      write_cool(scratch->draft(), unweighted, job.part(0, computed));
    } catch (const WriteError& error) {
      throw WriteError(file.string() + std::string(error.what()).substr(scratch->draft().string().size()));
    }
    base.values = read_cooler(scratch->draft(), {}, {}, job)->map(levels.front(), job, Values::stored);
    base.rounded = false;
  }
  // Each level is summed from the coarsest one kept that divides it.
  constexpr BinCount most_kept_bins = 50'000;
  std::vector<MapPtr> kept{base.values};
  const auto level = [&](Bp resolution) {
    CoolerContent content = base;
    const auto divides = [&](const MapPtr& map) { return resolution % map->bins().resolution() == 0; };
    content.values = coarsened(*std::find_if(kept.rbegin(), kept.rend(), divides), resolution);
    if (content.values->bins().size() <= most_kept_bins / (base.raw_counts ? 1 : 10) &&
        resolution > levels.front()) {
      content.values = kept.emplace_back(in_memory(content.values, job.quiet()));
    }
    if (base.raw_counts) content.raw_counts = coarsened(base.raw_counts, resolution);
    if (base.visibility && resolution > levels.front()) {
      const auto mask =
          coarsened_mask(base.visibility->usable(), base.values->bins(), content.values->bins());
      content.visibility = visibility_of(content, mask, job.quiet());
    }
    return content;
  };
  write_mcool(file, levels, level, job.part(computed, 1));
}

}  // namespace

OutputKind output_kind(const fs::path& output) {
  const std::string suffix = lower_case(output.extension().string());
  if (suffix == ".cool") return OutputKind::cool;
  if (suffix == ".mcool") return OutputKind::mcool;
  if (suffix == ".scool") return OutputKind::scool;
  if (suffix == ".tsv") return OutputKind::table;
  if (std::error_code unknown; suffix.empty() || fs::is_directory(output, unknown)) return OutputKind::folder;
  refuse_file(output, "its ending names no format that HiCLens writes",
              "End it in .cool, .mcool, .scool or .tsv, or in / for a folder of .cool files");
}

void write_map(const fs::path& file, const MapContent& content, const Job& job) {
  CoolerContent map = content.map;
  map.cell_name = content.provenance.at("cell");
  map.metadata = json_text(content.provenance);
  const OutputKind kind = output_kind(file);
  if (kind == OutputKind::mcool) {
    write_levels(file, std::move(map), job);
  } else if (kind == OutputKind::table) {
    write_pixel_table(file, map, job);
  } else {
    write_cool(file, map, job);
  }
}

}  // namespace hiclens
