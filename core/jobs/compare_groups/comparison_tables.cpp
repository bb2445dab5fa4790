// A comparison in words and as tables.

#include <format>

#include "base/files.hpp"
#include "io/text/table_writer.hpp"
#include "jobs/compare_groups/group_comparison.hpp"

namespace hiclens {

std::string Comparison::describe() const {
  std::string text = std::format("{} at {}. Every cell was thinned to {} off the diagonal.", chromosome.name,
                                 format_bp(resolution), counted(depth, "contact"));
  for (const ComparedGroup& group : groups) {
    text += std::format(" {}: {}", group.name, counted(group.cells.size(), "cell"));
    text += group.left_out.empty() ? "."
                                   : std::format(", without {} shallower ({}).", group.left_out.size(),
                                                 listed(group.left_out, 2));
  }
  return text +
         std::format(" Bands are 95% intervals of the mean over cells. The A/B score averages {} at {}.",
                     guide.empty() ? "the eigenvector of all these cells" : guide,
                     format_bp(compartment_resolution));
}

void write_boundary_table(const std::filesystem::path& file, const Comparison& comparison) {
  std::string text = "cell\tgroup";
  for (const LocalBin bin : comparison.boundaries) {
    text += '\t' +
            table_field(std::format("{}:{}", comparison.chromosome.name, bin.start(comparison.resolution)));
  }
  for (const ComparedGroup& group : comparison.groups) {
    for (std::size_t cell = 0; cell < group.cells.size(); ++cell) {
      text += '\n' + table_field(group.cells[cell]) + '\t' + table_field(group.name);
      for (const Call call : group.calls[cell])
        text += std::array{"\tNA", "\t0", "\t1"}.at(static_cast<std::size_t>(call));
    }
  }
  write_file(file, text + '\n');
}

void write_pile_ups(const std::filesystem::path& file, const Comparison& comparison) {
  std::string text = "group\tsites\toffset1\toffset2\tobserved_over_expected\n";
  const auto offset = [&](int bin) { return (bin - PileUp::flank) * comparison.resolution; };
  for (const ComparedGroup& group : comparison.groups) {
    for (int at = 0; const float value : group.pile_up.enrichment) {
      text += std::format("{}\t{}\t{}\t{}\t{}\n", table_field(group.name), group.pile_up.places,
                          offset(at / PileUp::side), offset(at % PileUp::side), table_number(value));
      ++at;
    }
  }
  write_file(file, text);
}

void write_comparison_tracks(const std::filesystem::path& file, const Comparison& comparison) {
  std::string text = "track\tgroup\tchrom\tstart\tend\tmean\tlow\thigh\n";
  const auto add = [&](std::string_view track, const ComparedGroup& group, const std::vector<Interval>& bins,
                       Bp size) {
    for (Bp start = 0; const Interval& bin : bins) {
      text += std::format("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\n", track, table_field(group.name),
                          table_field(comparison.chromosome.name), start,
                          std::min(start + size, comparison.chromosome.length), table_number(bin.mean),
                          table_number(bin.low), table_number(bin.high));
      start += size;
    }
  };
  for (const ComparedGroup& group : comparison.groups) {
    add("insulation", group, group.insulation, comparison.resolution);
    add("ab-score", group, group.compartments, comparison.compartment_resolution);
  }
  write_file(file, text);
}

}  // namespace hiclens
